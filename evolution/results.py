"""What a finished run says of its best tree, whatever its objective and search."""

from simulation.evaluation import Summary
from simulation.schema import Schema
from simulation.trees.model import Scalar


class HeldOut(Schema):
    """The best tree and the game's baseline on the same games, which selection never saw."""

    best: Summary
    baseline: Summary
    by_opponent: list[tuple[str, Summary]]
    """The best tree's games, for each opponent of a mix."""
    unseen_maps: bool
    """If not, only the games' seeds are new."""
    is_fitness: bool
    """Whether these scores are on the scale of the run's fitness."""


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
    """One of similarity, agreement, score and wins."""
    training: Gain | None
    """The mean over the sources that the search saw."""
    held_out: Gain | None
    """The mean over the other sources if there are any; for score or wins, over unseen games."""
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
