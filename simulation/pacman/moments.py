"""Showing the states of a recording to a tree, or to a team of ghosts, to see what it would have done."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.pacman.board import read_board
from simulation.pacman.engine import Records
from simulation.pacman.ghosts import TEAMS, plan_ghosts
from simulation.pacman.leaves import ask_tree, run_leaf
from simulation.pacman.match import shots_of
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import locate_ghosts
from simulation.pacman.state import BRIEF, GHOSTS, NEVER, SNAPSHOT
from simulation.pacman.steering import NO_INTENT, WEIGHED, steer
from simulation.pacman.stepper import new_state
from simulation.pacman.tables import NO_NODE, NO_PILL
from simulation.recording import Recording
from simulation.trees import Program
from simulation.trees.kernel import OWNER, SEED, Code, Memory

IDLE = NEUTRAL + 1
"""In place of a heading, for a tree that reaches no action."""
_TRIES = 16
_UNEXPLAINED = 0.02  # The share of a team's moves that are taken to be random, so that none is impossible.

Bytes = NDArray[np.uint8]


@dataclass(frozen=True)
class Moments:
    """Some ticks of one recording."""

    tables: Records
    seed: int
    states: Bytes
    """Before each tick: a SNAPSHOT, as far as these mazes have pills."""
    before: Records
    after: Records
    """Both are BRIEF."""

    @classmethod
    def of(cls, recording: Recording) -> Self:
        tables = read_board(recording.maps).tables
        shots = shots_of(recording, SNAPSHOT).view(np.uint8).reshape(-1, SNAPSHOT.itemsize)
        briefs = shots[:, : BRIEF.itemsize].copy().view(BRIEF)[:, 0]
        states = shots[:-1, : BRIEF.itemsize + tables["all_pills"].max()].copy()
        return cls(tables, recording.seed, states, briefs[:-1], briefs[1:])

    def part(self, ticks: NDArray[np.int64]) -> Self:
        return replace(self, states=self.states[ticks], before=self.before[ticks], after=self.after[ticks])

    def headings(self, program: Program) -> Bytes:
        """Where the tree would make her go, or IDLE. It keeps its memory from each moment to the next."""
        return self._asked(program, np.zeros((0, NEUTRAL)))

    def weights(self, program: Program) -> NDArray[np.float64]:
        """What its habits make of each way. NaN for a wall, and where no habit has the last word."""
        weights = np.full((len(self.states), NEUTRAL), np.nan)
        self._asked(program, weights)
        return weights

    def team_likelihoods(self) -> NDArray[np.float64]:
        """The logarithm of the chance that each of TEAMS makes the ghosts' moves. For a whole recording."""
        choices, likelihoods = np.ascontiguousarray(self.after["ghost_choice"]), []
        for team in range(len(TEAMS)):
            state, alike = new_state(team, 0), np.zeros(choices.shape, np.int64)
            state["own_sighting"] = state["team_sighting"] = NEVER
            _ask_team(state, self.tables, self.states, choices, alike)
            chances = (1 - _UNEXPLAINED) * alike[choices != NEUTRAL] / _TRIES + _UNEXPLAINED / 2
            likelihoods.append(np.log(chances).sum())
        return np.array(likelihoods)

    def _asked(self, program: Program, weights: NDArray[np.float64]) -> Bytes:
        headings, memory = np.empty(len(self.states), np.uint8), program.new_memory()
        memory[SEED], memory[OWNER] = self.seed, 1
        _ask_tree(new_state(0, 0), self.tables, program.code, memory, self.states, headings, weights)
        return headings


@kernel
def _enter(state: Records, mazes: Records, moment: Bytes) -> None:
    """Put the game in a recorded state, and drop what was worked out in another."""
    game, state_bytes = state[0], state.view(np.uint8)
    for byte in range(len(moment)):
        state_bytes[byte] = moment[byte]
    locate_ghosts(game, mazes[game.maze])
    game.threats_at = game.assured_step = NEVER
    game.goal = NO_PILL
    for kind in range(len(game.nearest_pill)):
        game.nearest_pill[kind, game.pacman] = NO_PILL


@entry_kernel
def _ask_tree(
    state: Records,
    mazes: Records,
    code: Code,
    memory: Memory,
    moments: Bytes,
    headings: Bytes,
    weights: NDArray[np.float64],
) -> None:
    game = state[0]
    for index in range(len(moments)):
        _enter(state, mazes, moments[index])
        maze = mazes[game.maze]
        intent = ask_tree(game, code, memory, run_leaf, (game, maze))
        headings[index] = IDLE if intent == NO_INTENT else _heading(game, maze, steer(game, maze, intent))
        if len(weights) and intent >= WEIGHED:
            for move in range(NEUTRAL):
                if maze.neighbour[game.pacman, move] != NO_NODE:
                    weights[index, move] = game.weights[move]


@kernel
def _heading(game: Record, maze: Record, choice: int) -> int:
    if maze.neighbour[game.pacman, choice] != NO_NODE:
        return choice
    return signed(game.move) if maze.neighbour[game.pacman, game.move] != NO_NODE else NEUTRAL


@entry_kernel
def _ask_team(
    state: Records, mazes: Records, moments: Bytes, choices: Bytes, alike: NDArray[np.int64]
) -> None:
    """Count how often the team chooses as each ghost did. It sees every tick, since it may remember."""
    game = state[0]
    for index in range(len(moments)):
        _enter(state, mazes, moments[index])
        anyone_chose = False
        for ghost in range(GHOSTS):
            anyone_chose |= choices[index, ghost] != NEUTRAL
        for _ in range(_TRIES if anyone_chose else 1):
            plan_ghosts(game, mazes[game.maze])
            for ghost in range(GHOSTS):
                alike[index, ghost] += game.ghost_choice[ghost] == choices[index, ghost]
