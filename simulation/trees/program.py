"""A compiled tree, and reading what it left in an agent's memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.trees.kernel import LOG_LENGTH, MARK, ZERO, Code, Memory
from simulation.trees.kinds import Key
from simulation.trees.model import Scalar

LOG_ENTRY = 3
"""The slots of one visit in a trace: node * 3 + status, the slot that it wrote or ZERO, and the value."""


class Visit(NamedTuple):
    """A node that ran in a tick, and how it ended."""

    node: int
    status: int


class Write(NamedTuple):
    """An assignment, made by the visit at this position of the tick."""

    visit: int
    key: str
    value: Scalar


@dataclass(frozen=True, eq=False)
class Program:
    code: Code
    memory_size: int
    keys: Mapping[int, Key] = field(default_factory=dict)
    """The blackboard, by slot."""
    log_start: int = 0
    """Where the trace starts. It runs to the end of the memory."""

    @property
    def key(self) -> bytes:
        """Equal for trees that differ only in nesting or in dead branches, and so play alike."""
        return self.code.tobytes()

    def new_memory(self) -> Memory:
        return np.zeros(self.memory_size)

    def blackboard(self, memory: Memory) -> dict[str, Scalar]:
        return {key.name: _typed(key, memory[slot]) for slot, key in self.keys.items()}

    # The rest is for traced programs.

    def visits(self, memory: Memory) -> list[Visit]:
        """The nodes that ran in the tick that left `memory`, in the order in which they ended."""
        return [Visit(*divmod(int(entry), 3)) for entry in self._log(memory)[:, 0].tolist()]

    def writes(self, memory: Memory) -> list[Write]:
        return [
            Write(visit, self.keys[int(slot)].name, _typed(self.keys[int(slot)], value))
            for visit, (_, slot, value) in enumerate(self._log(memory).tolist())
            if slot != ZERO
        ]

    def visit_table(self, memories: Memory) -> NDArray[np.int64]:
        """For the memories of many ticks, a row for each visit: the tick's index, the node and the status."""
        entries = memories[:, self.log_start :: LOG_ENTRY]
        used = np.arange(entries.shape[1]) < memories[:, LOG_LENGTH, None]
        return np.column_stack([used.nonzero()[0], *np.divmod(entries[used].astype(np.int64), 3)])

    def reachable_nodes(self) -> set[int]:
        """The others are dead: no game can make them run."""
        return set((self.code["operands"][self.code["opcode"] == MARK, 0] // 3).tolist())

    def _log(self, memory: Memory) -> Memory:
        return memory[self.log_start :][: LOG_ENTRY * int(memory[LOG_LENGTH])].reshape(-1, LOG_ENTRY)


def _typed(key: Key, value: float) -> Scalar:
    return bool(value) if key.type == "bool" else int(value) if key.type == "int" else float(value)
