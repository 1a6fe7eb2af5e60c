"""Defences, attacks and expansions that are timed from several planets.

Only what must leave now is ordered. The rest is set aside, and the next turn plans afresh.
"""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.planetwars.kernels.outlook import (
    LAST,
    add_share,
    book,
    draft,
    gather_reach,
    look_ahead,
    send_booked,
    ships_free,
)
from simulation.planetwars.kernels.rules import add_order, turns_to
from simulation.planetwars.kernels.state import HORIZON, MAX_ORDERS
from simulation.planetwars.kernels.valuation import CATCHING_UP, gain_of_draft, weigh_with

HOLD, ATTACK, EXPAND = range(3)
_LATEST_LANDING = 23
_LEAST_GAIN = 1e-6  # Less is rounding.


@outlined_kernel
def act_together(game: Record, side: Record, aim: int, caution: float, payback: float) -> bool:
    """Plan for the whole side unless that is done, and send this planet's part. False if it has none."""
    look_ahead(game, side)
    outlook, has_sent = side.outlook, False
    if outlook.planned_with[aim, 0] != caution or outlook.planned_with[aim, 1] != payback:
        outlook.planned_with[aim, 0], outlook.planned_with[aim, 1] = caution, payback
        weigh_with(game, outlook, caution, payback)
        _plan(game, side, aim)
    parts = outlook.parts
    for at in range(parts.count):
        if parts.source[at] == side.here and outlook.part_aim[at] == aim:
            ships, parts.ships[at] = min(parts.ships[at], ships_free(side)), 0
            if ships:
                send_booked(game, side, parts.target[at], ships)
                has_sent = True
    return has_sent


@kernel
def _plan(game: Record, side: Record, aim: int) -> None:
    """Take the move that gains most until none gains, at most one a target."""
    outlook, planets = side.outlook, game.board.planets
    for planet in range(planets):
        outlook.gain[planet], outlook.is_stale[planet] = 0, False
        if game.board.growth[planet] and _aim_at(outlook, planet) == aim:
            _find_move(game, side, planet)
    while outlook.parts.count + planets <= MAX_ORDERS:
        best = signed(0)
        for planet in range(planets):
            if outlook.gain[planet] > outlook.gain[best]:
                best = planet
        if not outlook.gain[best]:
            break
        if outlook.is_stale[best]:  # Gains seldom rise, so only the leader is worked out again.
            outlook.gain[best], outlook.is_stale[best] = 0, False
            _find_move(game, side, best)
        else:
            _adopt(game, side, aim, best)


@kernel
def _aim_at(outlook: Record, planet: int) -> int:
    final = outlook.holder[planet, LAST]
    return HOLD if outlook.holder[planet, 0] > 0 or final > 0 else ATTACK if final else EXPAND


@kernel
def _adopt(game: Record, side: Record, aim: int, target: int) -> None:
    outlook = side.outlook
    _share_out(game, side, target, signed(outlook.best_landing[target]), signed(outlook.best_ships[target]))
    book(game, outlook)
    outlook.worth += outlook.gain[target]
    outlook.gain[target] = 0
    for planet in range(game.board.planets):
        outlook.is_stale[planet] = True
    for at in range(outlook.shares):
        source = outlook.share_source[at]
        if turns_to(game, source, target) == outlook.landing:
            outlook.part_aim[outlook.parts.count] = aim
            add_order(outlook.parts, source, target, outlook.share_ships[at])


@outlined_kernel
def _find_move(game: Record, side: Record, target: int) -> None:
    outlook, fall = side.outlook, signed(0)
    holders = outlook.holder[target]
    for turn in range(1, HORIZON):
        if holders[turn] < 0 < holders[turn - 1]:
            fall = turn
    outlook.is_reinforcing[target] = holders[LAST] > 0 and not fall
    if outlook.is_reinforcing[target]:
        _find_reinforcement(game, side, target)
    else:
        _find_capture(game, side, target, fall)


@kernel
def _find_reinforcement(game: Record, side: Record, target: int) -> None:
    """Against the first turn at which the enemy could take it, send the ships that could not wait."""
    outlook = side.outlook
    holders, balance = outlook.holder[target], outlook.balance[target]
    for turn in range(1, HORIZON):
        if holders[turn] > 0 and holders[turn - 1] and balance[turn] < 0:
            ships = signed(0)
            for source in range(game.board.planets):
                if source != target and turns_to(game, source, target) == turn:
                    ships += _can_give(side, source, signed(0))
            _try_move(game, side, target, turn, min(ships, -balance[turn]))
            return


@kernel
def _find_capture(game: Record, side: Record, target: int, fall: int) -> None:
    """Try the first turn that we can afford, each at which it gets cheaper, and the first that is sure."""
    outlook, growth = side.outlook, game.board.growth[target]
    gather_reach(game, outlook, target)
    _price(outlook, target, growth)
    is_first, seeks_sure = True, True
    for turn in range(1, _LATEST_LANDING + 1):
        price, near = signed(outlook.price[turn]), signed(outlook.ours_near[turn])
        if not 0 < price <= near:
            continue
        if not outlook.holder[target, LAST] and growth * (outlook.payback + CATCHING_UP - turn) <= price:
            break
        if is_first or price < outlook.price[turn - 1] or turn == fall:
            _try_move(game, side, target, turn, price)
        if outlook.holder[target, turn - 1] < 0:
            if is_first and near > price:
                _try_move(game, side, target, turn, near)
            if seeks_sure and price + outlook.theirs_near[turn] <= near:
                seeks_sure = False
                _try_move(game, side, target, turn, price + outlook.theirs_near[turn])
        is_first = False


@kernel
def _price(outlook: Record, target: int, growth: int) -> None:
    """For each turn, the ships that must land then to hold the planet against all that is in flight."""
    to_hold = 0
    for turn in range(LAST, 0, -1):
        holder, ships = outlook.holder[target, turn - 1], outlook.garrison[target, turn - 1]
        ours, theirs = outlook.ours_due[target, turn], outlook.theirs_due[target, turn]
        rival = theirs - holder * (ships + growth) if holder else max(ships, theirs)
        outlook.price[turn] = rival - ours + max(to_hold, 0 if holder > 0 else 1)
        to_hold = max(to_hold + theirs - ours - growth, 0)


@outlined_kernel
def _try_move(game: Record, side: Record, target: int, landing: int, ships: int) -> None:
    outlook = side.outlook
    if ships and _share_out(game, side, target, landing, ships):
        gain = gain_of_draft(game, outlook)
        if gain > outlook.gain[target] + _LEAST_GAIN:
            outlook.gain[target] = gain
            outlook.best_landing[target], outlook.best_ships[target] = landing, ships


@outlined_kernel
def _share_out(game: Record, side: Record, target: int, landing: int, ships: int) -> bool:
    """Draft a move from the nearest planets, or a reinforcement from the farthest. False if ships lack."""
    outlook, planets = side.outlook, game.board.planets
    draft(outlook, target, landing)
    for at in range(planets):
        place = planets - 1 - at if outlook.is_reinforcing[target] else at
        source = signed(game.board.by_trip[target, place])
        delay = landing - turns_to(game, source, target)
        if ships and delay >= 0 and source != target:
            share = min(ships, _can_give(side, source, delay))
            if share:
                add_share(outlook, source, share)
                ships -= share
    return not ships


@kernel
def _can_give(side: Record, source: int, delay: int) -> int:
    """A planet whose tree has been ticked gives no more orders this turn."""
    return max(int(side.outlook.spare[source, delay]), 0) if delay or source >= side.here else 0
