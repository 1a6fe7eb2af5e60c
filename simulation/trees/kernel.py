"""The one tick, for every game.

A compiled tree is a table of rows. Each row does one thing and names the row to go to after success,
failure and running. The first three rows stand for those statuses and end the tick.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, generic_kernel, kernel

SUCCESS, FAILURE, RUNNING = range(3)
STATUS_NAMES = ("success", "failure", "running")
FIRST_ROW = 3
MAX_OPERANDS, MAX_ARGS = 3, 12  # Together they make a row 128 bytes, so that finding one takes a shift.

ROW = np.dtype(
    [
        ("opcode", np.int32),  # A game's leaf if not negative, else one of the language's own.
        ("next", np.uint32, 3),
        ("slot", np.uint32),  # Where in the agent's memory the row keeps its state.
        ("operands", np.int32, MAX_OPERANDS),  # Fixed by the kind of node.
        ("args", np.float64, MAX_ARGS),  # Given by the tree.
    ],
    align=True,
)
MARK = -1

Code = NDArray[np.void]
Memory = NDArray[np.float64]
LeafFunction = Callable[[Record, Record, Memory], int]
"""`leaf(world, row, memory)` does what `row` asks, and returns a status."""

LOG_LENGTH = 0  # The slot that counts the entries of this tick's trace, which follow it.


@kernel
def status_of(succeeded: bool) -> int:
    return SUCCESS if succeeded else FAILURE


@kernel
def _mark(row: Record, memory: Memory) -> int:
    memory[LOG_LENGTH] += 1
    memory[int(memory[LOG_LENGTH])] = row.operands[0]
    return SUCCESS


@generic_kernel
def tick(code: Code, memory: Memory, leaf: LeafFunction, world: Record) -> int:
    """Tick one agent's tree once, and return its status."""
    memory[LOG_LENGTH] = 0
    at = np.uint32(FIRST_ROW)
    while at >= FIRST_ROW:
        row = code[at]
        status = leaf(world, row, memory) if row.opcode >= 0 else _mark(row, memory)
        at = row.next[status]
    return int(at)
