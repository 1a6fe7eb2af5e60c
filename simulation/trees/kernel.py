"""The one tick, for every game.

A compiled tree is a table of rows. Each row does one small thing and names the row to go to after success,
failure and running. The first three rows stand for those statuses and end the tick. Rows link only forwards,
but for a random order, which loops once a child: so a tick always ends.

Halting takes no work. A running node notes the tick on which it may resume; if it is not reached on that
tick, it starts afresh the next time.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from simulation.chance import numbered_uniform
from simulation.jit import Record, generic_kernel, kernel, outlined_kernel, signed

SUCCESS, FAILURE, RUNNING = range(3)
STATUS_NAMES = ("success", "failure", "running")
FIRST_ROW = 3
MAX_OPERANDS, MAX_ARGS = 3, 12  # Together they make a row 128 bytes, so that finding one takes a shift.
LARGEST_VALUE = 2.0**53

ROW = np.dtype(
    [
        ("opcode", np.int32),  # A game's leaf if not negative, else one of those below.
        ("next", np.uint32, 3),
        ("slot", np.uint32),  # Where in the agent's memory the row writes.
        ("operands", np.int32, MAX_OPERANDS),  # Fixed by the kind of node.
        ("args", np.float64, MAX_ARGS),  # Given by the tree.
    ],
    align=True,
)

BEGIN, RESUME, SUSPEND, CLEAR, COUNT, DRAW, MARK = range(-1, -8, -1)
# These write to `slot` what they make of two values, each a slot plus a constant, and fail if that is 0.
LESS, AT_MOST, EQUAL, UNEQUAL = range(-8, -12, -1)
ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, LEAST, MOST, FLOOR, SIZE = range(-12, -21, -1)

# The first slots of every memory.
ZERO, SCRATCH, NOW, TICKS, SEED, OWNER, DRAWS, LOG_LENGTH, FIRST_KEY = range(9)

Code = NDArray[np.void]
Memory = NDArray[np.float64]
LeafFunction = Callable[[Record, Record, Memory], int]
"""`leaf(world, row, memory)` does what `row` asks, and returns a status."""


@kernel
def status_of(succeeded: bool) -> int:
    return SUCCESS if succeeded else FAILURE


@kernel
def start_agent(memory: Memory, seed: int, owner: int) -> None:
    """Ready a memory for a new game. `owner` tells apart the agents of one game, which then draw apart."""
    memory.fill(0)
    memory[SEED], memory[OWNER] = seed, owner


@generic_kernel
def tick(code: Code, memory: Memory, leaf: LeafFunction, world: Record, now: int) -> int:
    """Tick one agent's tree once, at game time `now`, and return its status."""
    at = np.uint32(FIRST_ROW)
    while at >= FIRST_ROW:
        row = code[at]
        if row.opcode >= 0:
            status = leaf(world, row, memory)
            at = row.next[status]
        else:
            at = _run_own_rows(code, memory, at, now)
    return int(at)


@outlined_kernel
def _run_own_rows(code: Code, memory: Memory, at: np.uint32, now: int) -> np.uint32:
    """Follow the language's own rows up to a leaf or the end, whose rows have opcode 0."""
    while code[at].opcode < 0:
        row = code[at]
        succeeded = _calculate(row, memory) if row.opcode <= LESS else _control(row, memory, now)
        at = row.next[SUCCESS] if succeeded else row.next[FAILURE]
    return at


@kernel
def _control(row: Record, memory: Memory, now: int) -> bool:
    slot, other = row.slot, signed(np.uint32(row.operands[0]))
    if row.opcode == RESUME:
        return bool(memory[slot] == memory[TICKS])
    if row.opcode == SUSPEND:
        memory[slot], memory[other] = memory[TICKS] + 1, row.args[0]
    elif row.opcode == COUNT:
        memory[slot] += 1
        return bool(memory[slot] >= row.args[0])
    elif row.opcode == CLEAR:
        for each in range(slot, other):
            memory[each] = 0
    elif row.opcode == BEGIN:
        memory[NOW], memory[LOG_LENGTH] = now, 0
        memory[TICKS] += 1
        return bool(memory[TICKS] > 1)
    elif row.opcode == DRAW:
        return _draw(memory, slot, other)
    else:
        _mark(row, memory)
    return True


@kernel
def _draw(memory: Memory, slot: int, count: int) -> bool:
    """Take one of the `count` weights after `slot`, by weight, and put its index in `slot`. False if none."""
    total = 0.0
    for index in range(count):
        total += memory[slot + 1 + index]
    if total == 0:
        return False
    memory[DRAWS] += 1
    left = total * numbered_uniform(int(memory[SEED]), int(memory[OWNER]), int(memory[DRAWS]))
    for index in range(count):
        if memory[slot + 1 + index] > 0 and left >= 0:
            memory[slot] = index
            left -= memory[slot + 1 + index]
    memory[slot + 1 + int(memory[slot])] = 0
    return True


@kernel
def _mark(row: Record, memory: Memory) -> None:
    """Log a node with its status, and the slot that it wrote with its value."""
    entry = row.slot + 3 * int(memory[LOG_LENGTH])
    memory[entry], memory[entry + 1], memory[entry + 2] = (
        row.operands[0],
        row.operands[1],
        memory[row.operands[1]],
    )
    memory[LOG_LENGTH] += 1


@kernel
def _calculate(row: Record, memory: Memory) -> bool:
    left = memory[np.uint32(row.operands[0])] + row.args[0]
    right = memory[np.uint32(row.operands[1])] + row.args[1]
    result = _compare(row.opcode, left, right) if row.opcode >= UNEQUAL else _combine(row.opcode, left, right)
    memory[row.slot] = result
    return bool(result != 0)


@kernel
def _compare(opcode: int, left: float, right: float) -> float:
    if opcode == LESS:
        return 1.0 if left < right else 0.0
    if opcode == AT_MOST:
        return 1.0 if left <= right else 0.0
    return 1.0 if (left == right) == (opcode == EQUAL) else 0.0


@kernel
def _combine(opcode: int, left: float, right: float) -> float:
    """Always a finite number: dividing by zero gives 0, and results stop at LARGEST_VALUE."""
    if opcode == ADD:
        result = left + right
    elif opcode == SUBTRACT:
        result = left - right
    elif opcode == MULTIPLY:
        result = left * right
    elif opcode == DIVIDE:
        result = left / right if right else 0.0
    elif opcode == REMAINDER:
        result = left % right if right else 0.0
    elif opcode == FLOOR:
        result = np.floor(left)
    elif opcode == SIZE:
        result = abs(left)
    else:
        result = min(left, right) if opcode == LEAST else max(left, right)
    return max(-LARGEST_VALUE, min(result, LARGEST_VALUE))
