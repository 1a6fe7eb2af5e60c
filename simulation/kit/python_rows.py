"""A tree's rows as Python statements, which run many times faster than the kernel's source would.

The statements use the memory `m`, the time `now` and the constants `c`, and leave the status in `at`. Numbers
stand in `c` so that trees of one shape share their source, which is slow to compile.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

from numba.extending import is_jitted

from simulation.trees import kernel
from simulation.trees.kernel import FIRST_ROW, LARGEST_VALUE, LOG_LENGTH, NOW, SCRATCH, TICKS, ZERO, Code

_DEEPEST = 40  # Python allows 100 levels of indentation.
_COMPARISONS = {kernel.LESS: "<", kernel.AT_MOST: "<=", kernel.EQUAL: "==", kernel.UNEQUAL: "!="}
_SUMS = {
    kernel.ADD: "{0} + {1}",
    kernel.SUBTRACT: "{0} - {1}",
    kernel.MULTIPLY: "{0} * {1}",
    kernel.DIVIDE: "{0} / v if (v := {1}) else 0.0",
    kernel.REMAINDER: "{0} % v if (v := {1}) else 0.0",
    kernel.LEAST: "min({0}, {1})",
    kernel.MOST: "max({0}, {1})",
    kernel.FLOOR: "{0} // 1.0",
    kernel.SIZE: "abs({0})",
}


class Row(NamedTuple):
    opcode: int
    next: list[int]
    slot: int
    operands: list[int]
    args: list[float]


class Step(NamedTuple):
    """What a row does."""

    lines: Sequence[str] = ()
    tests: Sequence[str] = ()
    """For success and then failure, as far as it can end in another way than the next status."""


Constant = Callable[[object], str]
"""Keeps a value, and gives the expression for it."""


@cache
def uncompiled(function: Any) -> Any:
    """A kernel as the Python function that it was written as, and which calls its like."""
    source = function.py_func
    used = {name: source.__globals__.get(name) for name in source.__code__.co_names}
    callees = {name: uncompiled(value) for name, value in used.items() if is_jitted(value)}
    return FunctionType(source.__code__, source.__globals__ | callees)


NAMES = {"draw": uncompiled(kernel._draw)}
"""The globals that the statements need."""


def rows_of(code: Code) -> list[Row]:
    return [Row(*each) for each in zip(*(code[name].tolist() for name in Row._fields), strict=True)]


def in_order(rows: Sequence[Row]) -> list[int]:
    """The rows' numbers, each before those that it leads to, but for the loop of a random order."""
    seen, finished = {*range(FIRST_ROW + 1)}, []
    path = [(FIRST_ROW, iter(rows[FIRST_ROW].next))]
    while path:
        target = next((each for each in path[-1][1] if each not in seen), None)
        if target is None:
            finished.append(path.pop()[0])
        else:
            seen.add(target)
            path.append((target, iter(rows[target].next)))
    return finished[::-1]


def statements(code: Code, leaf: Callable[[Row, Constant], Step]) -> tuple[list[str], tuple[object, ...]]:
    """The lines of one tick, and `c`."""
    writer = _Writer(rows_of(code), leaf)
    return list(writer.lines()), tuple(writer.constants)


class _Writer:
    """A row that only one other leads to is written inside it. The rest are reached through `at`."""

    def __init__(self, rows: list[Row], leaf: Callable[[Row, Constant], Step]) -> None:
        self.constants: list[object] = []
        self._rows, self._order = rows, in_order(rows)
        self._steps = {
            at: leaf(rows[at], self._constant) if rows[at].opcode >= 0 else self._own_step(rows[at])
            for at in self._order
        }
        entries = Counter(target for at in self._order for target in self._targets(at))
        self._labelled = {FIRST_ROW, *(at for at, count in entries.items() if count > 1)}

    def lines(self) -> Iterator[str]:
        yield f"at = {FIRST_ROW}"
        yield "while True:"
        for at in self._order:
            if at in self._labelled:
                yield f" if at == {at}:"
                yield from self._block(at, "  ")
        yield f" if at < {FIRST_ROW}: break"

    def _targets(self, at: int) -> list[int]:
        targets = self._rows[at].next[: len(self._steps[at].tests) + 1]
        return targets[:1] if len(set(targets)) == 1 else targets

    def _block(self, at: int, indent: str) -> Iterator[str]:
        while True:
            lines, tests = self._steps[at]
            yield from (indent + line for line in lines)
            *branches, at = self._targets(at)
            for number, target in enumerate(branches):
                yield f"{indent}{'elif' if number else 'if'} {tests[number]}:"
                jump = self._jump(target, indent + " ")
                yield from [jump] if jump else self._block(target, indent + " ")
            if branches:
                yield f"{indent}else:"
                indent += " "
            elif tests:
                yield f"{indent}if {tests[0]}: pass"
            if jump := self._jump(at, indent):
                yield jump
                return

    def _jump(self, target: int, indent: str) -> str | None:
        if target < FIRST_ROW:
            return f"{indent}at = {target}; break"
        if len(indent) > _DEEPEST:
            self._labelled.add(target)
        return f"{indent}at = {target}" if target in self._labelled else None

    def _constant(self, value: object) -> str:
        self.constants.append(value)
        return f"c[{len(self.constants) - 1}]"

    def _own_step(self, row: Row) -> Step:
        if row.opcode <= kernel.LESS:
            return self._calculation(row)
        here, (other, wrote, _) = f"m[{row.slot}]", row.operands
        match row.opcode:
            case kernel.RESUME:
                return Step((), [f"{here} == m[{TICKS}]"])
            case kernel.SUSPEND:
                return Step([f"{here} = m[{TICKS}] + 1.0", f"m[{other}] = {row.args[0]!r}"])
            case kernel.COUNT:
                return Step([f"{here} += 1.0"], [f"{here} >= {self._constant(row.args[0])}"])
            case kernel.CLEAR:
                return Step([f"m[{row.slot}:{other}] = {self._constant((0.0,) * (other - row.slot))}"])
            case kernel.BEGIN:
                lines = [f"m[{NOW}] = now + 0.0", f"m[{LOG_LENGTH}] = 0", f"m[{TICKS}] += 1.0"]
                return Step(lines, [f"m[{TICKS}] > 1.0"])
            case kernel.DRAW:
                return Step((), [f"draw(m, {row.slot}, {other})"])
        entry = f"v = {row.slot} + 3 * m[{LOG_LENGTH}]"
        return Step([entry, f"m[v:v + 3] = {other}, {wrote}, m[{wrote}]", f"m[{LOG_LENGTH}] += 1"])

    def _calculation(self, row: Row) -> Step:
        left, right = (self._operand(slot, row.args[n]) for n, slot in enumerate(row.operands[:2]))
        branches = row.next[0] != row.next[1]
        if row.opcode in _COMPARISONS:
            test = f"{left} {_COMPARISONS[row.opcode]} {right}"
            if row.slot == SCRATCH:  # Nothing reads it.
                return Step((), [test] * branches)
            lines = [f"m[{row.slot}] = v = 1.0 if {test} else 0.0"]
        else:
            low, high = -LARGEST_VALUE, LARGEST_VALUE
            lines = [
                f"v = {_SUMS[row.opcode].format(left, right)}",
                f"m[{row.slot}] = v if {low} <= v <= {high} else max({low}, min(v, {high}))",
            ]
        return Step(lines, ["v"] * branches)

    def _operand(self, slot: int, value: float) -> str:
        if slot == ZERO:
            return self._constant(value)
        return f"(m[{slot}] + {self._constant(value)})" if value else f"m[{slot}]"
