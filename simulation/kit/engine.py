"""What the kit asks of a world, which is run either as plain Python or compiled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulation.kit.moves import NO_MOVE, TREE_MOVES, Moves
from simulation.kit.world_rules import WorldRules
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import ROW, Code, Memory

State = Any
Figures = NDArray[np.float64]
Controller = tuple[Code, int]
"""A tree's rows, and the size of an agent's memory."""
Minds = Any
"""Both players' trees in one game, with their agents' memories."""

NO_CONTROLLER: Controller = np.zeros(0, ROW), 0


def controller_of(program: Program | None) -> Controller:
    return (program.code, program.memory_size) if program else NO_CONTROLLER


def narrowed(seed: int) -> int:
    """NumPy's and Numba's generators take 32 bits, as do some environments'."""
    return (seed ^ seed >> 32) & 0xFFFFFFFF


def blank_moves(rules: WorldRules, ticks: int, deciding: Sequence[object]) -> Moves:
    """In which the agents of each player either follow its tree or do nothing."""
    moves = np.zeros((ticks, 2 * rules.agents, rules.moves.width))
    moves[:, :, 0] = np.repeat([TREE_MOVES if each else NO_MOVE for each in deciding], rules.agents)
    return moves


class Engine(ABC):
    def __init__(self, rules: WorldRules) -> None:
        self.rules = rules

    @abstractmethod
    def new_state(
        self, settings: Mapping[str, Json], seed: int, level: str | None = None, *, drawn: bool = False
    ) -> State: ...

    @abstractmethod
    def load(self, controller: Controller) -> Any:
        """A tree, as `minds` takes it."""

    @abstractmethod
    def minds(self, state: State, seed: int, trees: Sequence[Any]) -> Minds: ...

    @abstractmethod
    def memories(self, minds: Minds, player: int) -> Memory | list[list[float]]:
        """A row for each agent."""

    @abstractmethod
    def run(self, state: State, minds: Minds, moves: Moves, now: int) -> int:
        """Play a tick for each entry of `moves`, or until the game is over. Returns how many were played.

        Every tree is ticked. Its moves are played, and written down, where it is TREE_MOVES.
        """

    @abstractmethod
    def play(
        self, state: State, trees: Sequence[Any], seed: int, moves: Moves, watched: int, every: int
    ) -> tuple[int, Figures | None]:
        """A whole game, whose moves are not written down. With `every`, also a player's timeline."""

    @abstractmethod
    def score(self, state: State, player: int) -> float: ...

    @abstractmethod
    def figures(self, state: State, player: int) -> Sequence[float]:
        """An agent's own feature counts as the mean over the player's agents."""

    @abstractmethod
    def survey(
        self, states: Sequence[State], seats: Sequence[int], controller: Controller, memory: Memory, now: int
    ) -> tuple[NDArray[np.int64], Moves]:
        """The status and the move of one tick in each state and seat, always from that memory.

        The memory is left as the last of them left it.
        """

    @abstractmethod
    def copy(self, state: State) -> State: ...

    def gather(self, states: list[State]) -> Sequence[State]:
        """Copies, as `survey` takes them."""
        return states
