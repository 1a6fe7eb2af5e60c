"""Showing a player's recorded games to any tree, and what people's play has in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from simulation.game import Game, Scenarios
from simulation.observing import Choices, Intents, Observer, Ticks
from simulation.style import Tallies
from simulation.trees import Node, Program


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
    def tallies(self, game: Game, number: int, ticks: range) -> Tallies:
        """The player's style in that stretch of a recording."""

    @abstractmethod
    def play(self, game: Game, program: Program, scenarios: Scenarios) -> list[Tallies]:
        """A tree's style in each of some games, without recording them."""

    @abstractmethod
    def likeliest_opponent(self, numbers: Sequence[int]) -> str:
        """The game's bot that best explains the other side's moves in these recordings."""
