"""The contest's five example bots, and the two evolved by Fernández-Ares et al."""

import math

import numpy as np

from simulation.jit import Record, kernel, outlined_kernel
from simulation.planetwars.kernels.picking import (
    BEST_PROSPECT,
    FEWEST_SHIPS,
    MOST_IDLE,
    MOST_SHIPS,
    nearest,
    pick,
    pick_at_random,
    roll,
)
from simulation.planetwars.kernels.rules import add_order, total_ships
from simulation.planetwars.kernels.state import NOT_OF, NOWHERE

BULLY, DUAL, PROSPECTOR, RAGE, RANDOM, GENEBOT, EXPGENEBOT = range(7)

TITHE, TITHE_CHANCE, SHIPS_WEIGHT, GROWTH_WEIGHT, TRIP_WEIGHT, EXTRA_SHIPS = range(6)
# The published parameters: GeneBot's, then ExpGenebot's for each of nine kinds of situation.
# fmt: off
GENES = np.array([
    [0.5339911187296903, 0.003646706463124119, 0.35658600072154845, 0.48093248816123474,
     0.4863878165314131, 14],
    [0.0283715274229862, 0.187417733773511, 0.849801490046225, 0.570065332944501, 0.863571356214355, 4],
    [0.251176053312931, 0.0632745288422574, 0.357910157165722, 0.691494413729704, 0.000895885729424785, 8],
    [0.810045175100404, 0.366460051052291, 0.383050962934608, 0.2103049347457, 0.91187094523269, 9],
    [0.234208811342899, 0.0637918039240304, 0.530138670350258, 0.0877452481266861, 0.361195984890766, 12],
    [0.0452988747894022, 0.215735808407285, 0.726070559079473, 0.794668009132931, 0.394293685393113, 10],
    [0.479825280357852, 0.0827610638935137, 0.600599216485886, 0.498232605612705, 0.303435996947013, 3],
    [0.737415939724081, 0.00586343729093039, 0.594783791540605, 0.18805730740255, 0.985423238681315, 7],
    [0.161175090051276, 0.148181543154482, 0.318727223472314, 0.223296384583998, 0.782576605282646, 4],
    [0.0226408793650603, 0.947010110718389, 0.232668687809598, 0.356093338729776, 0.731536531226903, 11],
])
# fmt: on


@outlined_kernel
def ask_bot(game: Record, side: Record, bot: int, orders: Record) -> None:
    orders.count = 0
    if bot >= GENEBOT:
        _genebot(game, side, bot == EXPGENEBOT, orders)
    elif bot == RAGE:
        _rage(game, side, orders)
    elif bot == DUAL:
        _dual(game, side, orders)
    elif game.fleets[side.player]:
        return
    elif bot == PROSPECTOR:
        _prospect(game, side, NOT_OF + side.player, orders)
    elif bot == BULLY:
        target = pick(game, NOT_OF + side.player, FEWEST_SHIPS, NOWHERE)
        _send_half(game, _base(game, side.player, MOST_SHIPS), target, orders)
    else:
        source = pick_at_random(game, side.player, side.bot_dice)
        _send_half(game, source, int(roll(side.bot_dice) * game.board.planets), orders)


@kernel
def _base(game: Record, player: int, rule: int) -> int:
    planet = pick(game, player, rule, NOWHERE)
    return planet if planet != NOWHERE and game.ships[planet] else NOWHERE


@kernel
def _send_half(game: Record, source: int, target: int, orders: Record) -> None:
    if source != NOWHERE and target != NOWHERE:
        add_order(orders, source, target, game.ships[source] // 2)


@kernel
def _prospect(game: Record, side: Record, targets: int, orders: Record) -> None:
    source = _base(game, side.player, MOST_IDLE)
    _send_half(game, source, pick(game, targets, BEST_PROSPECT, NOWHERE), orders)


@kernel
def _dual(game: Record, side: Record, orders: Record) -> None:
    more_ships = total_ships(game, side.player) > total_ships(game, side.enemy)
    more_growth = game.production[side.player] > game.production[side.enemy]
    if game.fleets[side.player] < (1 if more_growth else 3 if more_ships else 5):
        _prospect(game, side, side.enemy if more_ships and more_growth else NOT_OF + side.player, orders)


@kernel
def _rage(game: Record, side: Record, orders: Record) -> None:
    for at in range(game.count[side.player] if game.count[side.enemy] else 0):
        source = game.members[side.player, at]
        if game.ships[source] >= 10 * game.board.growth[source]:
            add_order(orders, source, nearest(game, side.enemy, source), game.ships[source])


@kernel
def _genebot(game: Record, side: Record, expert: bool, orders: Record) -> None:
    base = _base(game, side.player, MOST_SHIPS)
    enemy_base = _base(game, side.enemy, MOST_SHIPS) if expert else base
    if game.turn == 0 or base == NOWHERE or enemy_base == NOWHERE:  # The originals misread the first state.
        return
    row = _situation(game.board, base, enemy_base) if expert else 0
    for at in range(game.count[side.player]):
        colony = game.members[side.player, at]
        if colony != base and roll(side.bot_dice) < GENES[row, TITHE_CHANCE]:
            tithe = int(game.ships[colony] * GENES[row, TITHE])
            if tithe:
                add_order(orders, colony, base, tithe)
    target = _cheapest_target(game, side, base, row)
    if target != NOWHERE:
        ships = game.ships[target] + int(GENES[row, EXTRA_SHIPS])
        ships += game.board.trip[base, target] * game.income[target]
        if game.ships[base] > ships:
            add_order(orders, base, target, ships)


@kernel
def _situation(board: Record, base: int, enemy_base: int) -> int:
    """ExpGenebot's row of GENES, by how far apart the bases are and how crowded the centre is."""
    dx, dy = board.x[base] - board.x[enemy_base], board.y[base] - board.y[enemy_base]
    apart = math.sqrt(dx * dx + dy * dy)
    crowding = 9 * board.central_planets - board.planets
    return (1 if apart < 16 else 7 if apart > 24 else 4) + (0 if crowding < -8 else 2 if crowding > 8 else 1)


@kernel
def _cheapest_target(game: Record, side: Record, base: int, row: int) -> int:
    """The weights cancel on paper, but their rounding settles ties: the brackets must stay as they are."""
    best, least = NOWHERE, math.inf
    for at in range(game.count[NOT_OF + side.player]):
        planet = game.members[NOT_OF + side.player, at]
        trip, growth = float(game.board.trip[base, planet]), game.board.growth[planet]
        ships = game.ships[planet] * GENES[row, SHIPS_WEIGHT]
        if row:
            gain = (1 + 2 * growth) * GENES[row, GROWTH_WEIGHT]
            cost = ships * (GENES[row, TRIP_WEIGHT] * math.sqrt(trip)) / gain
        else:
            cost = ships * (GENES[row, TRIP_WEIGHT] * trip) / ((1 + growth) * GENES[row, GROWTH_WEIGHT] * 2.5)
        if cost < least and game.last_landing[side.player, planet] <= game.turn:
            best, least = planet, cost
    return best
