"""The one loop that Python calls, for whole games and for half a turn of one."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.planetwars.kernels.bots import ask_bot
from simulation.planetwars.kernels.listed import follow_list
from simulation.planetwars.kernels.players import ask_trees, side_seed, take_side
from simulation.planetwars.kernels.rules import depart, lay_out, pass_time
from simulation.planetwars.kernels.state import LISTED, NO_BOT, OWNERS
from simulation.trees.kernel import Code, Memory

Records = NDArray[np.void]

START, CHOOSE, RESOLVE, TO_THE_END = 1, 2, 4, 8
WHOLE_GAMES = START | CHOOSE | RESOLVE | TO_THE_END
WIN_POINTS, SPEED_POINTS, DRAW_POINTS, GROUND_POINTS = 1_000, 100, 250, 250


@entry_kernel
def run(
    state: Records,
    sides: Records,
    codes: tuple[Code, Code],
    memories: tuple[Memory, Memory],
    boards: Records,
    games: Records,
    outcomes: Records,
    phases: int,
    listed: Records,
    timeline: NDArray[np.float64],
) -> None:
    """Go through `phases` for each of `games`. A scenario's side is played by the first of `sides`.

    The second may follow `listed`. A `timeline` with rows takes a game's tallies, and stops it when full.
    """
    game = state[0]
    for index in range(len(games)):
        if phases & START:
            game.board = boards[games[index].map]
            _start(game, sides, games[index])
        outcome = outcomes[index]
        while not game.over:
            if sides[1].bot == LISTED and not follow_list(game, sides[1], listed):
                outcome.failed = True
                break
            for seat in range(2 if phases & CHOOSE else 0):
                _choose(game, sides[seat], codes[seat], memories[seat])
            if phases & RESOLVE:
                for seat in range(2):
                    depart(game, sides[seat])
                pass_time(game)
            if len(timeline):
                _tally(game, sides[0].player, timeline[game.turn - 1])
            if not phases & TO_THE_END or game.turn == len(timeline):
                break
        for seat in range(2):
            sides[seat].score = _score(game, sides[seat].player)
        outcome.ticks, outcome.win = game.turn, _win(game, sides[0].player)
        outcome.score = 0 if outcome.failed else sides[0].score


@kernel
def _tally(game: Record, player: int, row: NDArray[np.float64]) -> None:
    row[0], row[1], row[2] = game.count[player], game.production[player], game.landed[player]
    row[3], row[4] = game.flying[player], game.fleets[player]


@kernel
def _start(game: Record, sides: Records, scenario: Record) -> None:
    game.turn, game.over, game.winner = 0, False, 0
    lay_out(game)
    for seat in range(2):
        player = signed(OWNERS - scenario.side if seat else scenario.side)
        game.produced[player] = sides[seat].followed = 0
        take_side(sides[seat], player, side_seed(scenario.seed, player))


@kernel
def _choose(game: Record, side: Record, code: Code, memories: Memory) -> None:
    if side.bot > NO_BOT:
        ask_bot(game, side, side.bot, side.orders)
    elif len(code):
        ask_trees(game, side, code, memories)


@kernel
def _win(game: Record, player: int) -> int:
    return 0 if not game.winner else 1 if game.winner == player else -1


@kernel
def _score(game: Record, player: int) -> float:
    """Any win beats any draw, and any draw any loss. A loss earns by the ground held, not by lasting."""
    if game.winner == player:
        return float(WIN_POINTS + SPEED_POINTS * (1 - game.turn / (game.turn_limit + 1)))
    ground = game.produced[player] / max(game.turn * game.board.total_growth, 1)
    return float(GROUND_POINTS * ground + (0 if game.winner else DRAW_POINTS))
