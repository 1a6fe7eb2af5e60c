"""The start of a game, one round of its world, and its end."""

import numpy as np
from numpy.typing import NDArray

from simulation.chance import below, seed_stream
from simulation.jit import Record, generic_kernel, kernel, outlined_kernel, signed
from simulation.rts.kernels.buildings import survey, work
from simulation.rts.kernels.combat import count_casualties, strike
from simulation.rts.kernels.entities import add_building, enemy_of, resources
from simulation.rts.kernels.state import (
    BUILDING_KINDS,
    CASTLE,
    CELLS,
    NEVER,
    ROUNDS_PER_SECOND,
    STIRRED,
    UNIT_KINDS,
)
from simulation.rts.kernels.units import run_units

FEATURES = (
    *("gold", "units", "buildings"),
    *("peasants", "knights", "archers"),
    *("castles", "farms", "barracks", "towers"),
)
FIRST_SOLDIERS, FIRST_BUILT = FEATURES.index("peasants"), FEATURES.index("castles")
FULL_SCORE = 1_000


@outlined_kernel
def start_game(game: Record, board: Record, seed: int) -> None:
    game.time = game.over = game.winner = game.calm_from = 0
    game.seed, game.next_due = seed, NEVER
    seed_stream(game.stream, seed, signed(0))
    game.initiative = below(game.stream, 2)
    for number in range(2):
        for cell in range(CELLS):
            game.present[number, cell] = game.site[number, cell] = game.territory[cell] = False
        _start_side(game, board, number)
    survey(game, board)


@kernel
def _start_side(game: Record, board: Record, number: int) -> None:
    side, mind = game.sides[number], game.minds[number]
    side.number, side.next_id, side.gold = number, 1, game.rules.starting_gold
    side.unit_count = side.building_count = side.invested = side.happened = 0
    for unit_type in range(UNIT_KINDS):
        side.soldiers[unit_type] = 0
    for building_type in range(BUILDING_KINDS):
        side.built[building_type] = 0
    mind.draft.type, mind.draft.cell, mind.draft.new_id = CASTLE, board.start[number], 0
    add_building(game, side, mind.draft)


@generic_kernel
def run_world(game: Record, board: Record) -> None:
    """Everything in a round but the players' actions."""
    game.time += 1
    game.sides[0].happened = game.sides[1].happened = 0
    if game.time >= game.next_due:
        run_units(game, board)
    if game.time % ROUNDS_PER_SECOND == 0:
        _pass_second(game, board)
    if game.time >= game.rules.tick_limit and not game.over:
        red, green = resources(game, game.sides[0]), resources(game, game.sides[1])
        game.over, game.winner = True, (red > green) + 2 * (green > red)


@outlined_kernel
def _pass_second(game: Record, board: Record) -> None:
    redrawn = struck = False
    for number in range(2):
        redrawn |= work(game, game.sides[number])
    if redrawn:
        survey(game, board)
    for number in range(2):
        struck |= strike(game, board, game.sides[number])
    if struck:
        _settle_battles(game, board)


@generic_kernel
def _settle_battles(game: Record, board: Record) -> None:
    fell = False
    for number in range(2):
        fell |= count_casualties(game, game.sides[number])
    game.next_due = STIRRED
    if fell:
        survey(game, board)
        red, green = game.sides[0].built[CASTLE] > 0, game.sides[1].built[CASTLE] > 0
        if not (red and green):
            game.over, game.winner = True, red + 2 * green


@kernel
def score(game: Record, side: Record) -> float:
    """The side's share of all resources, in thousandths. A destroyed side has none."""
    enemy = enemy_of(game, side)
    own = resources(game, side) if side.built[CASTLE] else 0
    other = resources(game, enemy) if enemy.built[CASTLE] else 0
    return FULL_SCORE * own / (own + other) if own + other else FULL_SCORE / 2


@kernel
def write_features(side: Record, out: NDArray[np.float64], first: int) -> None:
    soldiers = 0
    for unit_type in range(UNIT_KINDS):
        out[first + FIRST_SOLDIERS + unit_type] = side.soldiers[unit_type]
        soldiers += side.soldiers[unit_type]
    for building_type in range(BUILDING_KINDS):
        out[first + FIRST_BUILT + building_type] = side.built[building_type]
    out[first], out[first + 1], out[first + 2] = side.gold, soldiers, side.building_count
