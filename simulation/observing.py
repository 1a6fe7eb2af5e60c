"""Reading a player's decisions off a recording, so that any tree can be compared with them.

A game that offers this tells some situations apart, and in each a tree has one of a few intents.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from simulation.recording import Recording
from simulation.schema import Json, Schema
from simulation.style import Tallies
from simulation.trees import Node, Program

if TYPE_CHECKING:
    from simulation.game import Game, Scenarios

Intents = NDArray[np.uint8]
Ticks = NDArray[np.int64]


class Choices(NamedTuple):
    """A row for each tick. The last two have a column for each intent that a tree could have had."""

    situations: NDArray[np.int64]
    agrees: NDArray[np.bool_]
    """Whether the tree would have done as the player did."""
    counts: NDArray[np.bool_]
    """Whether there was a real choice."""

    def part(self, ticks: slice | Ticks | NDArray[np.bool_]) -> "Choices":
        return Choices(self.situations[ticks], self.agrees[ticks], self.counts[ticks])


class Observer(ABC):
    """Under one game's rules."""

    idle: ClassVar[int]
    """The intent of a tree that reaches no action."""
    baselines: ClassVar[Mapping[str, int]]
    """Players who always have the same intent, by title."""
    real_choices: ClassVar[str]
    """Where there is a real choice, in words."""
    rules: ClassVar[Mapping[str, Json]]
    """The game's settings for learning, unless others are given."""

    @abstractmethod
    def __init__(self, settings: Schema) -> None: ...

    @abstractmethod
    def read(self, gameplays: Sequence[tuple[Recording, int]]) -> list[Choices]:
        """Those of one player in each recording. A tree stored in a recording is never read."""

    @abstractmethod
    def seen(self) -> Json:
        """Plain data from which to `recall` the states that `read` met."""

    @abstractmethod
    def recall(self, seen: Json) -> None: ...

    @abstractmethod
    def intents(self, program: Program) -> Intents:
        """A tree's intent in each situation. Raises InputError for a tree that needs to know more."""


class Watched(ABC):
    """Ticks of one recording, which any tree can be shown. An intent is a way to go; the last is idle."""

    choices: Choices
    junctions: NDArray[np.bool_]
    """Whether the player stood on a junction and then moved."""

    @abstractmethod
    def part(self, ticks: Ticks) -> Self:
        """Only a tree without memory does the same in a part as in the whole."""

    @abstractmethod
    def intents(self, program: Program) -> Intents: ...

    @abstractmethod
    def weights(self, program: Program) -> NDArray[np.float64]:
        """What the tree's habits make of each way. NaN for a closed one, and where no habit decides."""

    @abstractmethod
    def difference(self, tick: int, intent: int) -> str:
        """A sentence on what the player did, and what a ghost with this intent would."""


class Usual(NamedTuple):
    """A number in the tree of people's habits."""

    value: float
    spread: float
    """How much its logarithm differs from one person to the next."""


class Habit(NamedTuple):
    """A leaf, with the numbers that are fitted to each person and those that are not."""

    name: str
    numbers: Mapping[str, Usual | int] = {}


class ReplayingObserver(Observer):
    """Keeps the recordings and replays them, so it takes any tree. It also knows what people have in common.

    `intents` and its two constants serve runs that were stored with counts by situation and no recordings.
    """

    habits: ClassVar[Sequence[Sequence[Habit]]]
    """The rules of a tree that plays as people do. The first that succeeds wins."""
    baseline_trees: ClassVar[Mapping[str, Node]]
    """The players of `baselines`."""
    junction_baselines: ClassVar[Mapping[str, Node]]
    """The best guesses at a junction that take no learning."""

    @abstractmethod
    def watch(self, number: int) -> Watched:
        """Every tick of the recording at this position."""

    @abstractmethod
    def tallies(self, game: "Game", number: int, ticks: range) -> Tallies:
        """The player's style in that stretch of a recording."""

    @abstractmethod
    def play(self, game: "Game", program: Program, scenarios: "Scenarios") -> list[Tallies]:
        """A tree's style in each of some games, without recording them."""

    @abstractmethod
    def likeliest_opponent(self, numbers: Sequence[int]) -> str:
        """The game's bot that best explains the other side's moves in these recordings."""
