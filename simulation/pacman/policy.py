"""A plain tree of the paper's leaves, as a table.

Those leaves tell only about 2,000 situations apart. Ticking a tree once in each gives its whole policy: so
any size of tree plays at one speed, and trees that play alike have equal tables.
"""

from collections.abc import Sequence
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.pacman.leaves import PAPER_OPCODES, ask_tree, run_mazeless_leaf
from simulation.pacman.settings import PacManSettings
from simulation.pacman.state import GHOSTS, HUNTER, PREY, STATE
from simulation.pacman.tables import FAR
from simulation.trees import Program
from simulation.trees.kernel import Code, Memory

Policy = NDArray[np.uint8]
"""The intent in each situation."""
Offsets = NDArray[np.uint16]
"""What each value of each variable adds to a situation's number."""

_HUNTER_DISTANCE, _PREY_DISTANCE, _EDIBLE_TIME, _MULTIPLIER, _PILL_KINDS = range(5)
_NORMAL_LEFT, _POWER_LEFT = 1, 2
NO_POLICY: Policy = np.zeros(0, np.uint8)


class Policies:
    """The situations under some settings, and the policies of the programs in use."""

    def __init__(self, settings: PacManSettings) -> None:
        distances = sorted({0, *settings.distance_limits().values()})
        times = [first for first, _ in settings.edible_time_spans().values()]
        lowest_values = (distances, distances, times, (1, 2, 4, 8, 16), (1, 2, 3))
        self.offsets = _offsets(lowest_values)
        self._situations = np.array(list(product(*lowest_values)))
        self._known: WeakKeyDictionary[Program, Policy] = WeakKeyDictionary()

    def of(self, program: Program) -> Policy:
        """NO_POLICY for a tree with any other node."""
        if program not in self._known:
            self._known[program] = self._tabulated(program)
        return self._known[program]

    def _tabulated(self, program: Program) -> Policy:
        opcodes = program.code["opcode"]
        if opcodes.min() < 0 or opcodes.max() >= PAPER_OPCODES:
            return NO_POLICY
        policy = np.empty(len(self._situations), np.uint8)
        _tabulate(np.zeros(1, STATE), program.code, program.new_memory(), self._situations, policy)
        return policy


def _offsets(lowest_values: Sequence[Sequence[int]]) -> Offsets:
    offsets = np.zeros((len(lowest_values), FAR + 1), np.uint16)
    for variable, lowest in enumerate(lowest_values):
        stride = np.prod([len(later) for later in lowest_values[variable + 1 :]])
        offsets[variable] = stride * np.searchsorted(lowest[1:], np.arange(FAR + 1), side="right")
    return offsets


@kernel
def situation(game: Record, offsets: Offsets) -> int:
    kinds = _NORMAL_LEFT * (game.pills_left > game.power_pills_left) + _POWER_LEFT * (
        game.power_pills_left > 0
    )
    return signed(
        offsets[_HUNTER_DISTANCE, game.nearest[HUNTER] // GHOSTS]
        + offsets[_PREY_DISTANCE, game.nearest[PREY] // GHOSTS]
        + offsets[_EDIBLE_TIME, game.edible_time]
        + offsets[_MULTIPLIER, game.multiplier]
        + offsets[_PILL_KINDS, kinds]
    )


@entry_kernel
def _tabulate(
    state: NDArray[np.void], code: Code, memory: Memory, situations: NDArray[np.int64], policy: Policy
) -> None:
    game = state[0]
    for number in range(len(situations)):
        values = situations[number]
        game.nearest[HUNTER] = values[_HUNTER_DISTANCE] * GHOSTS
        game.nearest[PREY] = values[_PREY_DISTANCE] * GHOSTS
        game.edible_time, game.multiplier = values[_EDIBLE_TIME], values[_MULTIPLIER]
        game.power_pills_left = values[_PILL_KINDS] & _POWER_LEFT
        game.pills_left = game.power_pills_left + (values[_PILL_KINDS] & _NORMAL_LEFT)
        policy[number] = ask_tree(game, code, memory, run_mazeless_leaf, game)
