"""Two players seated at a game's state: all that one call of the engine needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.game import OUTCOME, Outcomes
from simulation.rts.actions import Orders, pack, time_list
from simulation.rts.kernels.engine import CONTROL, Records, play
from simulation.rts.kernels.state import ORDER, STATE
from simulation.rts.kernels.watching import GUESS, VISIT
from simulation.trees import Program
from simulation.trees.kernel import FIRST_KEY, ROW

_NO_TREE = Program(np.zeros(0, ROW), memory_size=FIRST_KEY)
_NO_ORDERS = time_list(pack([]))


class Controller(NamedTuple):
    """A player as the engine takes it: its time list, else its tree, else its script."""

    program: Program | None = None
    orders: Orders | None = None
    strict: bool = True
    script: Records | None = None


@dataclass
class Buffers:
    """What the engine writes down. It leaves out whatever has no room."""

    timelines: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 0, 0)))
    log: Orders = field(default_factory=lambda: np.empty(0, ORDER))
    snapshots: NDArray[np.uint64] = field(default_factory=lambda: np.empty((0, 0), np.uint64))
    memories: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 0, 0)))
    visits: Records = field(default_factory=lambda: np.empty(0, VISIT))
    """Those of the first seat's soldiers, by cell."""
    guesses: Records = field(default_factory=lambda: np.empty(0, GUESS))
    """Those of the first seat's tree, for each order of its list."""


class Engine:
    def __init__(self, rules: Records, boards: Records, controllers: Sequence[Controller]) -> None:
        self.boards = boards
        self.state = np.zeros(1, STATE)
        self.state["rules"] = rules
        self.control = np.zeros(1, CONTROL)
        self.seats = self.control["seats"][0]
        self.programs = [each.program or _NO_TREE for each in controllers]
        self.memories = [program.new_memory() for program in self.programs]
        self.lists = [_NO_ORDERS if each.orders is None else each.orders for each in controllers]
        for seat, controller in zip(self.seats, controllers, strict=True):
            seat["listed"], seat["strict"] = controller.orders is not None, controller.strict
            if controller.script is not None:
                seat["script"] = controller.script

    def play(self, games: Records, until: int, buffers: Buffers, *, fresh: bool) -> Outcomes:
        """Play each SCENARIO up to the round `until`: from its start if `fresh`, else from the state."""
        self.control["fresh"], self.control["until"] = fresh, until
        self.control["logged"] = self.control["failed"] = 0
        outcomes = np.zeros(len(games), OUTCOME)
        play(
            self.state,
            self.control,
            self.boards,
            (self.programs[0].code, self.programs[1].code),
            (self.memories[0], self.memories[1]),
            (self.lists[0], self.lists[1]),
            np.ascontiguousarray(games),
            outcomes,
            buffers.timelines,
            buffers.log,
            buffers.snapshots,
            buffers.memories,
            buffers.visits,
            buffers.guesses,
        )
        return outcomes
