"""Stepping one game from Python, and keeping what each tick left."""

from dataclasses import dataclass

import numpy as np

from simulation.pacman.engine import INPUT, Records, advance, start_match
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.state import SNAPSHOT, STATE
from simulation.trees import Program
from simulation.trees.kernel import FIRST_KEY, ROW, Memory

_NO_TREE = Program(np.zeros(0, ROW), memory_size=FIRST_KEY)


def new_state(team: int, tick_limit: int) -> Records:
    state = np.zeros(1, STATE)
    state["team"], state["tick_limit"] = team, tick_limit
    return state


def blank_inputs(ticks: int) -> Records:
    inputs = np.zeros(ticks, INPUT)
    inputs["pacman"] = inputs["ghosts"] = NEUTRAL
    return inputs


@dataclass
class Stepper:
    """A game's state, and who follows inputs in it. The ghosts do if their team is the scripted one."""

    tables: Records
    state: Records
    program: Program
    memory: Memory
    pacman_listed: bool
    chance_listed: bool

    @classmethod
    def start(
        cls,
        tables: Records,
        state: Records,
        seed: int,
        program: Program | None,
        *,
        pacman_listed: bool,
        chance_listed: bool,
    ) -> "Stepper":
        program = program or _NO_TREE
        memory = program.new_memory()
        start_match(state, tables, memory, seed)
        return cls(tables, state, program, memory, pacman_listed, chance_listed)

    def snapshot(self) -> Records:
        return np.frombuffer(self.state.tobytes(), SNAPSHOT, count=1)

    def advance(self, inputs: Records, kept: np.dtype[np.void] = SNAPSHOT) -> tuple[Records, Memory]:
        """The snapshot and the tree's memory after each tick, until the inputs or the game end."""
        snapshots = np.empty((len(inputs), kept.itemsize), np.uint8)
        memories = np.empty((len(inputs), len(self.memory)))
        played = advance(
            self.state,
            self.tables,
            self.program.code,
            self.memory,
            inputs,
            self.pacman_listed,
            self.chance_listed,
            snapshots,
            memories,
        )
        return snapshots.view(kept)[:played, 0], memories[:played]

    def save(self) -> bytes:
        return self.state.tobytes() + self.memory.tobytes()

    def restore(self, saved: bytes) -> None:
        self.state = np.frombuffer(saved, STATE, count=1).copy()
        self.memory = np.frombuffer(saved, offset=STATE.itemsize).copy()
