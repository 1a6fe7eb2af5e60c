"""Stepping one game from Python, and keeping what each tick left."""

from dataclasses import dataclass, replace

import numpy as np

from simulation.pacman.engine import INPUT, Records, advance, start_match
from simulation.pacman.ghost_trees import Team
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.state import GHOSTS, SNAPSHOT, STATE
from simulation.trees import Program
from simulation.trees.kernel import FIRST_KEY, ROW, Memory

_NO_TREE = Program(np.zeros(0, ROW), memory_size=FIRST_KEY)


def new_state(team: int, tick_limit: int) -> Records:
    state = np.zeros(1, STATE)
    state["team"], state["tick_limit"] = team, tick_limit
    return state


def new_team(program: Program, *, every_tick: bool) -> Team:
    """A tree of plain selectors and sequences keeps nothing, so its ticks between junctions can be spared."""
    keeps_state = bool(program.code["opcode"].min() < 0)
    return program.code, np.zeros((GHOSTS, program.memory_size)), every_tick or keeps_state


def blank_inputs(ticks: int) -> Records:
    inputs = np.zeros(ticks, INPUT)
    inputs["pacman"] = inputs["ghosts"] = NEUTRAL
    return inputs


@dataclass
class Stepper:
    """A game's state, and who follows inputs in it. Ghosts that do, or have a tree, are the scripted team."""

    tables: Records
    state: Records
    program: Program
    memory: Memory
    team: Team | None
    pacman_listed: bool
    ghosts_listed: bool
    chance_listed: bool

    @classmethod
    def start(
        cls,
        tables: Records,
        state: Records,
        seed: int,
        program: Program | None,
        ghost_program: Program | None = None,
        *,
        pacman_listed: bool,
        ghosts_listed: bool = False,
        chance_listed: bool,
    ) -> "Stepper":
        program = program or _NO_TREE
        memory = program.new_memory()
        team = new_team(ghost_program, every_tick=True) if ghost_program else None
        start_match(state, tables, memory, team, seed)
        return cls(tables, state, program, memory, team, pacman_listed, ghosts_listed, chance_listed)

    def copy(self) -> "Stepper":
        team = self.team and (self.team[0], self.team[1].copy(), self.team[2])
        return replace(self, state=self.state.copy(), memory=self.memory.copy(), team=team)

    def snapshot(self) -> Records:
        return np.frombuffer(self.state.tobytes(), SNAPSHOT, count=1)

    def advance(self, inputs: Records, kept: np.dtype[np.void] = SNAPSHOT) -> tuple[Records, Memory, Memory]:
        """The snapshot and both sides' memories after each tick, until the inputs or the game end."""
        snapshots = np.empty((len(inputs), kept.itemsize), np.uint8)
        memories = np.empty((len(inputs), len(self.memory)))
        team_memories = np.empty((len(inputs), *self._team_memory.shape))
        played = advance(
            self.state,
            self.tables,
            self.program.code,
            self.memory,
            self.team,
            inputs,
            self.pacman_listed,
            self.ghosts_listed,
            self.chance_listed,
            snapshots,
            memories,
            team_memories,
        )
        return snapshots.view(kept)[:played, 0], memories[:played], team_memories[:played]

    def save(self) -> bytes:
        return self.state.tobytes() + self.memory.tobytes() + self._team_memory.tobytes()

    def restore(self, saved: bytes) -> None:
        self.state = np.frombuffer(saved, STATE, count=1).copy()
        memories, shared = np.frombuffer(saved, offset=STATE.itemsize), self._team_memory
        self.memory = memories[: len(memories) - shared.size].copy()
        shared[:] = memories[len(self.memory) :].reshape(shared.shape)

    @property
    def _team_memory(self) -> Memory:
        return self.team[1] if self.team else np.zeros((GHOSTS, 0))
