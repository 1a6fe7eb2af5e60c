"""The measures and actions of the extended vocabulary."""

import math

from simulation.jit import Record, kernel, outlined_kernel
from simulation.planetwars.kernels.forecast import (
    OURS,
    THEIRS,
    foresee,
    landing_on,
    send,
    ships_to_hold,
    spare_ships,
)
from simulation.planetwars.kernels.picking import nearest
from simulation.planetwars.kernels.rules import total_ships, turns_to
from simulation.planetwars.kernels.state import MAX_TRIP, NEUTRAL, NOWHERE

SHIPS, GROWTH, SPARE, SHORTFALL, INCOMING, ENEMY_TRIP, FRONT_TRIP, SHIP_LEAD, GROWTH_LEAD, TURN = range(10)
DEFEND, INVEST, SETTLE, CONQUER, STEAL, RAID, REINFORCE, GUARD = range(8)


@outlined_kernel
def measure(game: Record, side: Record, which: int) -> int:
    if which == SHIPS:
        return int(side.ships_left)
    if which == GROWTH:
        return int(game.board.growth[side.here])
    if which == SPARE:
        return spare_ships(game, side)
    if which == SHORTFALL:
        return max(ships_to_hold(game, side) - int(side.ships_left), 0)
    if which == INCOMING:
        return _incoming(game, side)
    if which == ENEMY_TRIP:
        return _enemy_trip(game, side, side.here)
    if which == FRONT_TRIP:
        return int(game.board.trip[side.here, _front(game, side)])
    if which == SHIP_LEAD:
        return total_ships(game, side.player) - total_ships(game, side.enemy)
    if which == GROWTH_LEAD:
        return int(game.production[side.player] - game.production[side.enemy])
    return int(game.turn)


@kernel
def _incoming(game: Record, side: Record) -> int:
    ships = 0
    for turn in range(game.turn + 1, game.last_landing[side.enemy, side.here] + 1):
        ships += game.ships_due[turn & game.board.calendar_mask, side.enemy, side.here]
    return ships


@kernel
def _enemy_trip(game: Record, side: Record, planet: int) -> int:
    enemy = nearest(game, side.enemy, planet)
    return MAX_TRIP if enemy == NOWHERE else int(game.board.trip[planet, enemy])


@kernel
def _front(game: Record, side: Record) -> int:
    """Our planet that stands closest to this one's nearest enemy."""
    enemy = nearest(game, side.enemy, side.here)
    if enemy == NOWHERE:
        return int(side.here)
    front = nearest(game, side.player, enemy)
    return front if game.board.trip[enemy, front] < game.board.trip[enemy, side.here] else int(side.here)


@outlined_kernel
def manoeuvre(game: Record, side: Record, which: int, amount: float) -> bool:
    """False if there is nothing to send, or nowhere to send it."""
    if which == GUARD:
        _guard(game, side, amount)
        return True
    spare = spare_ships(game, side)
    if not spare or not side.orders_left:
        return False
    if which < RAID:
        target, ships = _best_capture(game, side, which, amount, spare)
    else:
        target = nearest(game, side.enemy, side.here) if which == RAID else _front(game, side)
        ships = int(spare * amount)
    if not ships or target in (NOWHERE, side.here):
        return False
    send(game, side, target, ships)
    return True


@kernel
def _guard(game: Record, side: Record, share: float) -> None:
    enemy = nearest(game, side.enemy, side.here)
    if enemy != NOWHERE:
        grown = game.board.growth[side.here] * game.board.trip[side.here, enemy]
        side.held_back = max(int(game.ships[enemy] * share) - grown, 0)


@kernel
def _best_capture(game: Record, side: Record, which: int, limit: float, spare: int) -> tuple[int, int]:
    """The affordable planet that repays its ships soonest, if that is within `limit` turns, and the ships."""
    best, best_ships, soonest = NOWHERE, 0, math.inf
    for at in range(game.board.planets):
        planet = game.board.by_trip[side.here, at]
        turns, growth = turns_to(game, side.here, planet), game.board.growth[planet]
        if turns > min(soonest, limit):
            break
        if planet == side.here or not growth or not _is_candidate(game, side, which, planet):
            continue
        foresee(game, side, planet)
        holder, ships = landing_on(game, side, planet, turns)
        if side.final_owner[planet] == OURS or not 0 < ships <= spare:
            continue
        if which == STEAL and holder != THEIRS:
            continue
        # Ships spent on the enemy also cost the enemy, so only a neutral's must be repaid in time.
        payback = turns + ships / growth
        if which in (INVEST, SETTLE) and (holder != NEUTRAL or payback > limit):
            continue
        if payback < soonest and (which != SETTLE or turns < _enemy_trip(game, side, planet)):
            best, best_ships, soonest = planet, ships, payback
    return best, best_ships


@kernel
def _is_candidate(game: Record, side: Record, which: int, planet: int) -> bool:
    wanted = side.player if which == DEFEND else side.enemy if which == CONQUER else NEUTRAL
    contested = game.last_landing[side.enemy, planet] > game.turn
    return bool(game.owner[planet] == wanted and (contested or which not in (DEFEND, STEAL)))
