"""Moving the ships that no plan needs between our own planets."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.planetwars.kernels.outlook import (
    LAST,
    add_share,
    book,
    draft,
    look_ahead,
    send_booked,
    ships_free,
)
from simulation.planetwars.kernels.rules import turns_to
from simulation.planetwars.kernels.state import HORIZON, MAX_TRIP, NOWHERE
from simulation.planetwars.kernels.valuation import USUAL_CAUTION, USUAL_PAYBACK, gain_of_draft, weigh_with

SUPPLY, SHIFT = range(2)
_TRIP_COST = 0.35
"""A turn of flight must bring the ships this many turns nearer to the enemy."""
_WHOLE_ENEMY = 0.5
"""How far a planet's depth goes by all the enemy's planets, as against the nearest."""
_NEIGHBOURS, _LONGEST_SHIFT, _DEEPEST_SHIFT = 3, 10, 2


@outlined_kernel
def move_spare_ships(game: Record, side: Record, which: int, amount: float) -> bool:
    look_ahead(game, side)
    outlook = side.outlook
    ships = min(int(outlook.spare[side.here, 0]), ships_free(side))
    if ships <= 0:
        return False
    if not outlook.has_depths:
        _measure_depths(game, outlook)
    weigh_with(game, outlook, USUAL_CAUTION, float(USUAL_PAYBACK))
    if which == SHIFT:
        target = _best_neighbour(game, side, ships, amount)
    else:
        target = _next_stop(game, outlook, side.here)
        if target != NOWHERE and _gain_of_sending(game, side, target, ships) < -amount * ships - 0.01:
            return False
    if target == NOWHERE:
        return False
    _draft_sending(game, side, target, ships)
    book(game, outlook)
    outlook.is_weighed = False
    send_booked(game, side, target, ships)
    return True


@kernel
def _measure_depths(game: Record, outlook: Record) -> None:
    """How far each planet lies behind the front."""
    outlook.has_depths = True
    for planet in range(game.board.planets):
        least, total, weights = MAX_TRIP, 0.0, 0.0
        for enemy in range(game.board.planets):
            if outlook.holder[enemy, LAST] < 0:
                trip, weight = int(game.board.trip[planet, enemy]), game.board.growth[enemy] + 0.1
                least, total, weights = min(least, trip), total + weight * trip, weights + weight
        outlook.depth[planet] = least + _WHOLE_ENEMY * (total / weights - least) if weights else 0


@kernel
def _can_receive(game: Record, outlook: Record, source: int, planet: int) -> bool:
    trip = turns_to(game, source, planet)
    holders = outlook.holder[planet]
    return bool(planet != source and trip < HORIZON and holders[trip] > 0 and holders[LAST] > 0)


@kernel
def _next_stop(game: Record, outlook: Record, source: int) -> int:
    """The front, or a planet on the way there, at which the ships can be given new orders."""
    trips, front, least = game.board.trip, signed(NOWHERE), outlook.depth[source]
    for planet in range(game.board.planets):
        cost = outlook.depth[planet] + _TRIP_COST * trips[source, planet]
        if cost < least and _can_receive(game, outlook, source, planet):
            front, least = planet, cost
    for at in range(0 if front == NOWHERE else game.board.planets):
        stop, direct = signed(game.board.by_trip[source, at]), trips[source, front]
        first, second = trips[source, stop], trips[stop, front]
        is_on_the_way = max(first, second) < direct and first + second <= direct + 1
        if is_on_the_way and _can_receive(game, outlook, source, stop):
            return stop
    return front


@kernel
def _best_neighbour(game: Record, side: Record, ships: int, least_gain: float) -> int:
    outlook, best, tried = side.outlook, signed(NOWHERE), 0
    for at in range(game.board.planets):
        planet = signed(game.board.by_trip[side.here, at])
        if tried == _NEIGHBOURS or game.board.trip[side.here, planet] > _LONGEST_SHIFT:
            break
        is_forward = outlook.depth[planet] <= outlook.depth[side.here] + _DEEPEST_SHIFT
        if is_forward and _can_receive(game, outlook, side.here, planet):
            tried += 1
            gain = _gain_of_sending(game, side, planet, ships)
            if gain > least_gain:
                best, least_gain = planet, gain
    return best


@kernel
def _draft_sending(game: Record, side: Record, target: int, ships: int) -> None:
    draft(side.outlook, target, turns_to(game, side.here, target))
    add_share(side.outlook, side.here, ships)


@kernel
def _gain_of_sending(game: Record, side: Record, target: int, ships: int) -> float:
    _draft_sending(game, side, target, ships)
    return gain_of_draft(game, side.outlook)
