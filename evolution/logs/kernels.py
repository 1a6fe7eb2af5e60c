"""The loops over a log's rows."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel
from simulation.trees.kernel import FIRST_KEY, SUCCESS, Code, Memory, start_agent, tick


@entry_kernel
def add_up(bins: NDArray[np.uint8], rows: NDArray[np.int64], weights: Memory, sums: Memory) -> None:
    """Add each row's weight to `sums[feature, bin]`, for its bin of every feature."""
    for place in range(len(rows)):
        row, weight = rows[place], weights[place]
        for feature in range(bins.shape[1]):
            sums[feature, bins[row, feature]] += weight


@kernel
def _choose(world: Record, row: Record, memory: Memory) -> int:
    memory[FIRST_KEY] = row.opcode
    return SUCCESS


@entry_kernel
def tick_rows(code: Code, slots: NDArray[np.int64], values: Memory, memories: Memory) -> None:
    """Tick a fresh memory for each row of `values`, put in `slots`. The first key gets the leaf's opcode."""
    for row in range(len(values)):
        memory = memories[row]
        start_agent(memory, 0, 0)
        for key in range(len(slots)):
            memory[slots[key]] = values[row, key]
        tick(code, memory, _choose, 0, 0)
