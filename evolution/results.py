"""What a finished run says of its best tree, whatever its objective and search."""

from simulation.evaluation import Summary
from simulation.schema import Schema
from simulation.trees.model import Scalar


class Coverage(Schema):
    """Which games a tree was tested in."""

    distinct: int
    repeats: int
    """Games in which a new seed made no difference."""
    unseen: bool
    """Whether training can have played none of them."""
    maps: str
    """In words. Empty in a game without maps."""

    def text(self, against: str = "") -> str:
        kinds = ["distinct"] * bool(self.repeats) + ["unseen"] * self.unseen
        games = " ".join([f"{self.distinct:,}", *kinds, "game" if self.distinct == 1 else "games"])
        where = f" on {self.maps}" if self.maps else ""
        return games + against + where + ("" if self.unseen else ", which the search may have played too")


class Asked(Schema):
    """A formula's mean, or the share of games in which a constraint held."""

    text: str
    best: float
    baseline: float


class HeldOut(Schema):
    """The best tree and the game's baseline on the same new seeds. A repeated game counts once."""

    best: Summary
    baseline: Summary
    by_opponent: list[tuple[str, Summary]]
    """The best tree's games, for each opponent of a mix."""
    unseen_maps: bool
    """If not, only the games' seeds are new."""
    is_fitness: bool
    """Whether these scores are on the scale of the run's fitness."""
    coverage: Coverage | None = None
    """The best tree's. Version 0.1.0 stored none, and counted every repeat."""
    interval: tuple[float, float] | None = None
    """The 95% interval of the best tree's mean, if there are enough distinct games."""
    formula: Asked | None = None
    constraints: list[Asked] = []
    built_in: list[tuple[str, Summary]] = []
    """In a duel, the best tree's games against each built-in player."""
    idle: Summary | None = None
    """The games of a tree that does nothing. Only if the best is no better."""

    def worst_case(self) -> tuple[str, Summary] | None:
        return min(
            self.built_in, key=lambda each: ((each[1].wins or 0) / each[1].games, each[1].mean), default=None
        )

    def games_text(self, against: str = "") -> str:
        if self.coverage:
            return self.coverage.text(against)
        where = "maps kept out of training" if self.unseen_maps else "new seeds"
        return f"{self.best.games:,} games{against} on {where}, not checked for repeats"


class Gain(Schema):
    """Of the goal. A similarity is after the length penalty."""

    tuned: float
    untuned: float


class SourceGain(Gain):
    name: str
    held_out: bool


class Gains(Schema):
    """A tree beside the one that it was made from."""

    goal: str
    """One of similarity, agreement, score, wins and formula."""
    training: Gain | None
    """The mean over the sources that the search saw."""
    held_out: Gain | None
    """The mean over the other sources if there are any; for score or wins, over the test's games."""
    sources: list[SourceGain]


class TunedParameter(Schema):
    name: str
    type: str
    value: Scalar
    untuned: Scalar
    low: int | float
    high: int | float
    choices: tuple[Scalar, ...]
    """With `low` and `high`, the domain that was searched."""
    fixed: bool
    at_bound: str | None
    """Either "low" or "high"."""
    help: str


class TuningReport(Gains):
    parameters: list[TunedParameter]
