"""Reading a player's decisions off a recording, so that any tree can be compared with them.

A game that offers this tells some situations apart, and in each a tree has one of a few intents.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.recording import Recording
from simulation.schema import Json, Schema
from simulation.trees import Program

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
