"""What all objectives that mimic a player share: above all, an honest report."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, TypeVar

from pydantic import Field

from evolution.fixtures import Fixtures
from evolution.objective import Objective, Task
from evolution.styles import Habits, Played, StyleCard, habits_of, style_card
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.schema import Json, Schema
from simulation.trees import Tree

MOMENTS_SHOWN = 8


class MimicTask(Task):
    habits: Habits | None = None
    """The player's, in all the recordings."""
    left_out: dict[int, str] = {}
    """Why some of the gameplays that were given are not among the sources, by their position."""


class Mark(Schema):
    title: str
    value: float


class Standing(Schema):
    """One measure of a ghost, between what takes no learning and what the player's own games reach."""

    name: str
    """A key for programs."""
    title: str
    help: str
    value: float
    is_share: bool
    held_out: bool
    """If not, it was measured on what the search saw."""
    floors: list[Mark]
    """The trivial models, on the same play."""
    ceiling: Mark | None

    @property
    def floor(self) -> Mark | None:
        return max(self.floors, key=lambda mark: mark.value, default=None)

    @property
    def beats_floor(self) -> bool:
        return self.floor is None or self.value > self.floor.value

    def written(self, value: float) -> str:
        return f"{value:.1%}" if self.is_share else f"{value:.3f}"

    @property
    def verdict(self) -> str:
        where = "on held-out play" if self.held_out else "on the play that it learnt from"
        figure = f"{self.title} {where} is {self.written(self.value)}"
        if self.floor is None:
            return f"{figure}."
        against = f"{self.floor.title.lower()} gets {self.written(self.floor.value)}"
        if self.beats_floor:
            return f"{figure}, above the best trivial model: {against}."
        return f"{figure}, so the ghost does not beat the best trivial model: {against}."


class Moment(Schema):
    """Where the ghost and the player differ much."""

    source: int
    """From 1, among the gameplays that were not left out."""
    name: str
    side: int
    """With `name`, that gameplay's."""
    tick: int
    text: str


class MimicReport(Schema):
    standings: Annotated[list[Standing], Field(min_length=1)]
    """The first is the headline."""
    moments: list[Moment]
    style: StyleCard | None
    left_out: list[str]


MimicTaskType = TypeVar("MimicTaskType", bound=MimicTask)


class Mimicking(Objective[MimicTaskType]):
    purpose = "mimicking"
    idle_settings = ("games", "sides")
    mimics = True
    repeats = True
    perfect = 1

    def __init__(self, fixtures: Fixtures, task: MimicTaskType, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        if len(fixtures.opponents) > 1:
            raise InputError("mimicking plays each gameplay once, so it takes one opponent", field="opponent")

    @abstractmethod
    def standings(self, tree: Tree, evaluator: Evaluator) -> list[Standing]: ...

    @abstractmethod
    def games(self, tree: Tree, seed: int) -> Iterable[Played]:
        """Those in which a tree's style is seen."""

    def moments(self, tree: Tree) -> list[Moment]:
        """Up to MOMENTS_SHOWN, the widest difference first."""
        return []

    def report(self, tree: Tree, seed: int, evaluator: Evaluator) -> MimicReport:
        return MimicReport(
            standings=self.standings(tree, evaluator),
            moments=self.moments(tree),
            style=self._style(tree, seed),
            left_out=list(self.task.left_out.values()),
        )

    def _style(self, tree: Tree, seed: int) -> StyleCard | None:
        if (person := self.task.habits) is None:
            return None
        trees = (tree, self.game.built_in_trees()[self.game.baseline])
        ghost, baseline = (habits_of(self.games(each, seed), person.visits) for each in trees)
        return style_card(self.game, person, ghost, baseline)
