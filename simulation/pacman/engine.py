"""The two loops that Python calls: playing many games for their scores, and filming one."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.pacman.ghosts import plan_ghosts
from simulation.pacman.leaves import ask_tree, run_leaf
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.policy import Offsets, Policy, situation
from simulation.pacman.rules import end_level, start_game, step
from simulation.pacman.state import GHOSTS, NEVER
from simulation.pacman.steering import steer
from simulation.trees.kernel import Code, Memory, start_agent

Records = NDArray[np.void]
Brain = tuple[Code, Memory, Policy, Offsets]

CUE = np.dtype([("pacman", np.uint8), ("ghosts", np.uint8, GHOSTS), ("reversal", np.bool_)], align=True)
"""What the Action Time-Lists hold for one tick. NEUTRAL is no action."""


@entry_kernel
def play_games(state: Records, mazes: Records, brain: Brain, games: Records, out: Records) -> None:
    game = state[0]
    _, memory, policy, _ = brain
    for index in range(len(games)):
        start_game(game, mazes, games[index].seed)
        start_agent(memory, games[index].seed, 1)
        while not game.over:
            if len(policy):  # With a literal, each gets a loop of its own, free of the other's code.
                _play_level(game, mazes[game.maze], brain, True)
            else:
                _play_level(game, mazes[game.maze], brain, False)
            end_level(game, mazes)
        out[index].score, out[index].ticks = game.score, game.time


@kernel
def _play_level(game: Record, maze: Record, brain: Brain, tabulated: bool) -> None:
    code, memory, policy, offsets = brain
    going = True
    while going:
        intent = (
            signed(policy[situation(game, offsets)])
            if tabulated
            else ask_tree(game, code, memory, run_leaf, (game, maze))
        )
        game.choice = steer(game, maze, intent)
        plan_ghosts(game, maze)
        going = step(game, maze)


@entry_kernel
def start_match(state: Records, mazes: Records, memory: Memory, seed: int) -> None:
    start_game(state[0], mazes, seed)
    start_agent(memory, seed, 1)


@entry_kernel
def film(
    state: Records,
    mazes: Records,
    code: Code,
    memory: Memory,
    cues: Records,
    cue_pacman: bool,
    cue_chance: bool,
    snapshots: NDArray[np.uint8],
    memories: Memory,
) -> int:
    """Play a tick for each cue, keeping each state and tree memory. Returns how many were played."""
    game, state_bytes = state[0], state.view(np.uint8)
    for index in range(len(cues)):
        if game.over:
            return index
        maze = mazes[game.maze]
        if len(code):
            game.choice = steer(game, maze, ask_tree(game, code, memory, run_leaf, (game, maze)))
        _follow(game, cues[index], cue_pacman, cue_chance)
        plan_ghosts(game, maze)
        if not step(game, maze):
            end_level(game, mazes)
        for byte in range(snapshots.shape[1]):
            snapshots[index, byte] = state_bytes[byte]
        for slot in range(len(memory)):
            memories[index, slot] = memory[slot]
    return len(cues)


@kernel
def _follow(game: Record, cue: Record, cue_pacman: bool, cue_chance: bool) -> None:
    if cue_pacman:
        game.choice = cue.pacman
    if cue_chance:
        game.next_reversal = game.time if cue.reversal else NEVER
    for ghost in range(GHOSTS):
        game.orders[ghost] = cue.ghosts[ghost]
        game.ghost_choice[ghost] = NEUTRAL
