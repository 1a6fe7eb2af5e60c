"""The two loops that Python calls: playing many games for their scores, and stepping through one.

Numba compiles each apart for a `team` of None, so games against a built-in team pay nothing for ghost trees.
"""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.pacman.ghost_trees import Team, order_ghosts, start_team
from simulation.pacman.ghosts import plan_ghosts
from simulation.pacman.leaves import ask_tree, run_leaf
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.policy import Offsets, Policy, situation
from simulation.pacman.rules import end_level, start_game, step
from simulation.pacman.state import GHOSTS, NEVER
from simulation.pacman.steering import steer
from simulation.trees.kernel import Code, Memory, start_agent

Records = NDArray[np.void]
Bot = tuple[Code, Memory, Policy, Offsets]

INPUT = np.dtype([("pacman", np.uint8), ("ghosts", np.uint8, GHOSTS), ("reversal", np.bool_)], align=True)
"""What the Action Time-Lists hold for one tick. NEUTRAL is no action."""


@entry_kernel
def play_games(
    state: Records, mazes: Records, bot: Bot, team: Team | None, games: Records, out: Records
) -> None:
    game = state[0]
    _, memory, policy, _ = bot
    for index in range(len(games)):
        start_game(game, mazes, games[index].seed)
        start_agent(memory, games[index].seed, 1)
        if team is not None:
            start_team(game, team, games[index].seed)
        while not game.over:
            if len(policy):  # With a literal, each gets a loop of its own, free of the other's code.
                _play_level(game, mazes[game.maze], bot, team, True)
            else:
                _play_level(game, mazes[game.maze], bot, team, False)
            end_level(game, mazes)
        out[index].score, out[index].ticks = game.score, game.time


@kernel
def _play_level(game: Record, maze: Record, bot: Bot, team: Team | None, tabulated: bool) -> None:
    code, memory, policy, offsets = bot
    going = True
    while going:
        intent = (
            signed(policy[situation(game, offsets)])
            if tabulated
            else ask_tree(game, code, memory, run_leaf, (game, maze))
        )
        if team is not None:
            order_ghosts(game, maze, team)
        plan_ghosts(
            game, maze
        )  # Between these two, so that the processor has work while it waits for her intent.
        game.choice = steer(game, maze, intent)
        going = step(game, maze)


@entry_kernel
def start_match(state: Records, mazes: Records, memory: Memory, team: Team | None, seed: int) -> None:
    start_game(state[0], mazes, seed)
    start_agent(memory, seed, 1)
    if team is not None:
        start_team(state[0], team, seed)


@entry_kernel
def advance(
    state: Records,
    mazes: Records,
    code: Code,
    memory: Memory,
    team: Team | None,
    inputs: Records,
    pacman_listed: bool,
    ghosts_listed: bool,
    chance_listed: bool,
    snapshots: NDArray[np.uint8],
    memories: Memory,
    team_memories: Memory,
) -> int:
    """Play a tick for each input, keeping each state and tree memory. Returns how many were played."""
    game, state_bytes = state[0], state.view(np.uint8)
    for index in range(len(inputs)):
        if game.over:
            return index
        maze = mazes[game.maze]
        if len(code):
            game.choice = steer(game, maze, ask_tree(game, code, memory, run_leaf, (game, maze)))
        if team is not None:
            order_ghosts(game, maze, team)
            _keep_ticked(game, team[1], team_memories[index])
        _follow(game, inputs[index], pacman_listed, ghosts_listed, chance_listed)
        plan_ghosts(game, maze)
        if not step(game, maze):
            end_level(game, mazes)
        for byte in range(snapshots.shape[1]):
            snapshots[index, byte] = state_bytes[byte]
        for slot in range(len(memory)):
            memories[index, slot] = memory[slot]
    return len(inputs)


@kernel
def _keep_ticked(game: Record, memories: Memory, kept: Memory) -> None:
    for ghost in range(GHOSTS):
        for slot in range(memories.shape[1]):
            kept[ghost, slot] = 0 if game.lair_time[ghost] else memories[ghost, slot]


@kernel
def _follow(
    game: Record, given: Record, pacman_listed: bool, ghosts_listed: bool, chance_listed: bool
) -> None:
    if pacman_listed:
        game.choice = given.pacman
    if chance_listed:
        game.next_reversal = game.time if given.reversal else NEVER
    for ghost in range(GHOSTS):
        if ghosts_listed:
            game.orders[ghost] = given.ghosts[ghost]
        game.ghost_choice[ghost] = NEUTRAL
