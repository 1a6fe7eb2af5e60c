"""The classes that a game's author extends. An instance is the state of one game."""

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from pathlib import Path
from typing import Any, ClassVar

from simulation.kit.shapes import Shape
from simulation.schema import Json, Schema


class World:
    """A game must follow from its seed and the moves alone. So only `start` and `step` may change the
    state or draw random numbers. `random` and `numpy.random` are seeded before `start`.
    """

    title: ClassVar[str]
    moves: ClassVar[type]
    """What can be done in a tick: an IntEnum, whose first is played if a tree picks none, or `parts`."""
    trees: ClassVar[Mapping[str, str | Mapping[str, str]]] = {}
    """The texts of the built-in trees. The first is the baseline and, in a duel, the default opponent."""
    levels: ClassVar[Mapping[str, str] | str | Path]
    """Texts by name, or a folder of them, for a `start` that takes (self, seed, level)."""
    test_levels: ClassVar[Mapping[str, str] | str | Path]
    """More of them, on which runs are tested and never trained."""
    keyboard: ClassVar[Mapping[str, Any]]
    """The move that each key gives. With it, people can play."""
    tick_limit: ClassVar[int] = 1_000
    ticks_per_second: ClassVar[int] = 10
    settings: ClassVar[type[Schema]] = Schema
    """Rules that a run can change. Each is an attribute of the state before `start`."""
    fields: ClassVar[Sequence[tuple[Any, ...]] | None] = None
    """The state as the fields of a NumPy record. With them, all but `draw` is compiled by Numba."""
    size: ClassVar[tuple[float, float]] = (100, 100)
    """The picture's width and height, in the units of its shapes."""
    background: ClassVar[str] = "#101826"
    images: ClassVar[Mapping[str, str | Path]] = {}
    """Picture files, by the names that `Image` shapes use."""
    studio_defaults: ClassVar[Mapping[str, Json]] = {"population": 96, "generations": 30, "games": 16}
    held_out_games: ClassVar[int] = 1_000

    over: bool

    def start(self, seed: int) -> None:
        raise NotImplementedError

    def draw(self) -> Iterable[Shape]:
        return ()


class Solo(World):
    """One player, who maximises `score`."""

    score: float

    def step(self, move: Any) -> None:
        """Play one tick. Setting `over` ends the game."""
        raise NotImplementedError


class Duel(World):
    """Two players, 0 and 1, of whom the one with the higher of `scores` wins.

    Leaves and features take the player's number after `self`.
    """

    scores: MutableSequence[float]

    def step(self, first: Any, second: Any) -> None:
        """Play one tick, with each player's move. Setting `over` ends the game."""
        raise NotImplementedError


class Squad(World):
    """A player with several agents, each of which ticks the tree with a memory of its own.

    `step` gets a move for each. Leaves and features take the agent's number after `self`, unless they are
    about all alike. In a class that extends Duel too, the second player's agents follow the first's.
    """

    agents: ClassVar[int | Sequence[str]]
    """How many a player has, or the role of each."""
    team: ClassVar[Mapping[str, type]] = {}
    """A blackboard that a player's agents share: names, each with bool, int or float."""

    score: float

    def active(self, me: int) -> bool:
        """While this is false the agent's tree is halted, and it makes no move."""
        return True
