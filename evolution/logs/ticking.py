"""A learnt tree on a log's rows, ticked by the kernel that ticks every tree."""

from collections.abc import Iterator

import numpy as np

from evolution.logs.columns import Column
from evolution.logs.episodes import Places
from evolution.logs.kernels import tick_rows
from evolution.logs.reading import Log
from evolution.logs.sample import Values
from evolution.logs.writing import Written
from simulation.trees import Key, Program, Vocabulary, compile_tree
from simulation.trees.kernel import FIRST_KEY, Memory
from simulation.trees.program import Visit

_SLOTS_AT_ONCE = 2**19
_LEAF_KEY = Key("the leaf", "int")
"""No tree can name it. It is the first key, in which `tick_rows` notes the leaf."""


class Ticker:
    def __init__(self, written: Written, log: Log) -> None:
        self._tree = written.tree
        self._vocabulary = Vocabulary(written.vocabulary().leaves, [_LEAF_KEY])
        self._program = compile_tree(written.tree, self._vocabulary)
        self._slots = {key.name: slot for slot, key in self._program.keys.items()}
        self._answer = FIRST_KEY if written.leaves else self._slots[log.action.name]
        self.columns: list[Column] = [each for each in log.observed if each.name in self._slots]
        """Those that the tree reads."""

    def actions(self, rows: Places) -> Values:
        return np.concatenate([each[:, self._answer].copy() for each in self._memories(self._program, rows)])

    def visits(self, rows: Places) -> Iterator[list[Visit]]:
        traced = compile_tree(self._tree, self._vocabulary, traced=True)
        return (traced.visits(memory) for memories in self._memories(traced, rows) for memory in memories)

    def _memories(self, program: Program, rows: Places) -> Iterator[Memory]:
        slots = np.array([self._slots[each.name] for each in self.columns], np.int64)
        for part in np.array_split(rows, len(rows) * program.memory_size // _SLOTS_AT_ONCE + 1):
            values, memories = np.empty((len(part), len(slots))), np.empty((len(part), program.memory_size))
            for place, column in enumerate(self.columns):
                values[:, place] = column.values[part]
            tick_rows(program.code, slots, values, memories)
            yield memories
