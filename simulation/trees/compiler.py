"""Flattening a tree into the table that the kernel ticks."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from simulation.trees.kernel import (
    FAILURE,
    FIRST_ROW,
    LOG_LENGTH,
    MARK,
    MAX_OPERANDS,
    ROW,
    RUNNING,
    SUCCESS,
    Code,
    Memory,
)
from simulation.trees.kinds import SELECTOR
from simulation.trees.model import Node, Tree
from simulation.trees.vocabulary import Vocabulary


class Visit(NamedTuple):
    """A node that ran in a tick, and how it ended."""

    node: int
    status: int


@dataclass(frozen=True, eq=False)
class Program:
    code: Code
    memory_size: int

    @property
    def key(self) -> bytes:
        """Equal for trees that differ only in nesting or in dead branches, and so play alike."""
        return self.code.tobytes()

    def new_memory(self) -> Memory:
        return np.zeros(self.memory_size)

    def visits(self, memory: Memory) -> list[Visit]:
        """The nodes that ran in the tick that left `memory`, in the order in which they ended."""
        entries = memory[LOG_LENGTH + 1 : LOG_LENGTH + 1 + int(memory[LOG_LENGTH])]
        return [Visit(*divmod(int(entry), 3)) for entry in entries.tolist()]


@dataclass(eq=False)
class _Row:
    opcode: int
    next: "_Exits"
    operands: tuple[int, ...] = ()
    number: int = field(default=0, init=False)


_Target = _Row | int
_Exits = tuple[_Target, _Target, _Target]


def compile_tree(tree: Tree, vocabulary: Vocabulary, *, traced: bool = False) -> Program:
    """Check and compile `tree`. A traced program also logs every node that runs."""
    root = vocabulary.check(tree).root
    entry = _Compiler(vocabulary, traced).node(root, 0, (SUCCESS, FAILURE, RUNNING))
    return Program(_table(entry), 1 + (tree.size if traced else 0))


@dataclass
class _Compiler:
    vocabulary: Vocabulary
    traced: bool

    def node(self, node: Node, number: int, exits: _Exits) -> _Row:
        """The first row of `node`, whose rows go on to `exits` by its status."""
        if self.traced:
            exits = self._marked(number, exits)
        kind = self.vocabulary.kind(node)
        if kind.opcode is not None:
            after_failure = exits[SUCCESS if kind.never_fails else FAILURE]
            return _Row(kind.opcode, (exits[SUCCESS], after_failure, exits[RUNNING]), kind.operands)
        number += node.size
        for child in reversed(node.children):
            number -= child.size
            entry = self.node(child, number, exits)
            success, failure, running = exits
            exits = (success, entry, running) if kind is SELECTOR else (entry, failure, running)
        return entry

    def _marked(self, number: int, exits: _Exits) -> _Exits:
        success, failure, running = (
            _Row(MARK, (target,) * 3, (number * 3 + status,)) for status, target in enumerate(exits)
        )
        return success, failure, running


def _table(entry: _Row) -> Code:
    """The rows that `entry` can reach, numbered by their links alone so that like trees give like tables."""
    rows = [entry]
    entry.number = FIRST_ROW
    for row in rows:
        for target in row.next:
            if isinstance(target, _Row) and not target.number:
                target.number = FIRST_ROW + len(rows)
                rows.append(target)
    code = np.zeros(FIRST_ROW + len(rows), ROW)
    body = code[FIRST_ROW:]
    body["opcode"] = [row.opcode for row in rows]
    body["next"] = [[each.number if isinstance(each, _Row) else each for each in row.next] for row in rows]
    body["operands"] = [row.operands + (0,) * (MAX_OPERANDS - len(row.operands)) for row in rows]
    return code
