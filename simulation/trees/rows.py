"""Rows while they are being linked, and the table that they become."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simulation.trees.kernel import ADD, FIRST_ROW, LESS, MAX_ARGS, MAX_OPERANDS, ROW, SCRATCH, ZERO, Code

Operand = tuple[int, float]
"""A value for a calculation: a slot, plus a constant."""


@dataclass(eq=False, slots=True)
class Row:
    opcode: int
    next: "Exits"
    slot: int = SCRATCH
    operands: tuple[int, ...] = ()
    args: tuple[float, ...] = ()
    number: int = field(default=0, init=False)


Target = Row | int
"""A row, or a status that ends the tick."""
Exits = tuple[Target, Target, Target]


def branch(yes: Target, no: Target) -> Exits:
    return yes, no, no


def then(target: Target) -> Exits:
    return target, target, target


def constant(value: float) -> Operand:
    return ZERO, value


def calculation(opcode: int, left: Operand, right: Operand, exits: Exits, slot: int = SCRATCH) -> Row:
    return Row(opcode, exits, slot, (left[0], right[0]), (left[1], right[1]))


def assignment(slot: int, value: Operand, after: Target) -> Row:
    return calculation(ADD, value, constant(0), then(after), slot)


def if_less(left: Operand, right: Operand, yes: Target, no: Target) -> Row:
    return calculation(LESS, left, right, branch(yes, no))


def by_range(value: Operand, starts: Sequence[float], targets: Sequence[Target]) -> Target:
    """Search for the last target whose start is at most `value`. The first target has no start."""
    if not starts:
        return targets[0]
    half = len(starts) // 2
    below = by_range(value, starts[:half], targets[: half + 1])
    return if_less(
        value, constant(starts[half]), below, by_range(value, starts[half + 1 :], targets[half + 1 :])
    )


def by_index(slot: int, targets: Sequence[Target]) -> Target:
    return by_range((slot, 0), range(1, len(targets)), targets)


def table(entry: Target) -> Code:
    """The rows that `entry` can reach, numbered by their links alone so that like trees give like tables."""
    rows = [entry if isinstance(entry, Row) else assignment(SCRATCH, constant(0), entry)]
    rows[0].number = FIRST_ROW
    for row in rows:
        for target in row.next:
            if isinstance(target, Row) and not target.number:
                target.number = FIRST_ROW + len(rows)
                rows.append(target)
    code = np.zeros(FIRST_ROW + len(rows), ROW)
    body = code[FIRST_ROW:]
    body["opcode"] = [row.opcode for row in rows]
    body["slot"] = [row.slot for row in rows]
    body["next"] = [[each.number if isinstance(each, Row) else each for each in row.next] for row in rows]
    body["operands"] = [row.operands + (0,) * (MAX_OPERANDS - len(row.operands)) for row in rows]
    if any(row.args for row in rows):
        body["args"] = [row.args + (0,) * (MAX_ARGS - len(row.args)) for row in rows]
    return code
