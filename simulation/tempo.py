"""A player's tempo: how long they take after each type of action, and how many actions they make."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from simulation.recording import Recording
from simulation.schema import Schema
from simulation.trees import Tree

G = TypeVar("G")
"""The type of the game, which declares this and so cannot be imported here."""


class Gap(NamedTuple):
    """The time from one action to the player's next."""

    after: str
    ticks: int
    waited: bool
    """Whether the next had only just become possible, so that the player may have been ready sooner."""


class Delay(Schema):
    """A log-normal delay after one type of action, in ticks."""

    action: str
    median: float
    spread: float
    """The standard deviation of its logarithm."""
    gaps: int
    waits: int
    """How many of the gaps were spent waiting for the game."""
    pooled: bool
    """Whether this type had too few gaps to go by, and takes the delay of all types together."""
    histogram: list[int]
    """The other gaps, between the tempo's `bin_edges`."""


class Tempo(Schema):
    delays: list[Delay]
    bin_edges: list[int]
    actions_a_minute: float
    stretch: int
    """In ticks."""
    rates: list[float]
    """The actions a tick in each stretch of a game."""


class Pacer(ABC, Generic[G]):
    actions: Sequence[str]
    """The types of action."""

    @abstractmethod
    def gaps(self, game: G, recording: Recording, side: int) -> list[Gap]:
        """`game` has the recording's rules and maps."""

    @abstractmethod
    def paced(self, tree: Tree, tempo: Tempo) -> Tree:
        """A checked tree with this tempo in place of its own."""
