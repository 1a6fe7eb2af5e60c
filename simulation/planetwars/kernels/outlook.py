"""Each planet's future under the fleets in flight and the side's plans, and what could reach it in time.

A holder is 1 for us, -1 for the enemy and 0 for nobody. A planet's *balance* at a turn is its ships then,
plus all the spare ships that we could land on it by then, less the enemy's. The enemy may send now, but we
only from the next turn: what we send now is in the plans.
"""

import numpy as np

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.planetwars.kernels.forecast import send
from simulation.planetwars.kernels.rules import battle, turns_to
from simulation.planetwars.kernels.state import HORIZON, NEUTRAL

LAST = HORIZON - 1
_TIED_DOWN = 0.1
"""The share of the enemy's reach that will not defend a planet, since it has others to guard."""


@outlined_kernel
def look_ahead(game: Record, side: Record) -> None:
    """Bring the outlook up to date, also with the orders that other leaves have given."""
    outlook, orders = side.outlook, side.orders
    if not outlook.is_current:
        _start_outlook(game, side)
    for at in range(outlook.orders_seen, orders.count):
        source, target = orders.source[at], orders.target[at]
        if source != target:
            draft(outlook, target, turns_to(game, source, target))
            add_share(outlook, source, orders.ships[at])
            book(game, outlook)
            outlook.is_weighed = False
    outlook.orders_seen = orders.count


@kernel
def _start_outlook(game: Record, side: Record) -> None:
    outlook, planets = side.outlook, game.board.planets
    outlook.is_current, outlook.orders_seen, outlook.parts.count = True, 0, 0
    outlook.has_depths = outlook.is_weighed = False
    for aim in range(len(outlook.planned_with)):
        outlook.planned_with[aim, 0] = -1
    for planet in range(planets):
        owner = game.owner[planet]
        outlook.holder[planet, 0] = 0 if owner == NEUTRAL else 1 if owner == side.player else -1
        for turn in range(HORIZON):
            outlook.ours_due[planet, turn] = outlook.theirs_due[planet, turn] = 0
            outlook.leaving[planet, turn] = outlook.garrison[planet, turn] = 0
            outlook.reach[planet, turn] = outlook.balance[planet, turn] = 0
        last = max(game.last_landing[1, planet], game.last_landing[2, planet]) - game.turn
        for turn in range(1, min(last, LAST) + 1):
            day = (game.turn + turn) & game.board.calendar_mask
            outlook.ours_due[planet, turn] = game.ships_due[day, side.player, planet]
            outlook.theirs_due[planet, turn] = game.ships_due[day, side.enemy, planet]
    for planet in range(planets):
        _project(game, outlook, planet)
        _spread(game, outlook, planet)
    for planet in range(planets):
        if outlook.holder[planet, LAST] < 0:
            _discount_defence(game, outlook, planet)


@kernel
def _discount_defence(game: Record, outlook: Record, planet: int) -> None:
    gather_reach(game, outlook, planet)
    for turn in range(HORIZON):
        outlook.balance[planet, turn] += int(_TIED_DOWN * outlook.theirs_near[turn])


@outlined_kernel
def gather_reach(game: Record, outlook: Record, planet: int) -> None:
    """The spare ships of each side that could land on `planet` by each turn, if both may send now."""
    ours, theirs = outlook.ours_near, outlook.theirs_near
    for turn in range(HORIZON):
        ours[turn] = theirs[turn] = 0
    for source in range(game.board.planets):
        final, trip = outlook.holder[source, LAST], turns_to(game, source, planet)
        if source != planet and final:
            near, spare = (ours if final > 0 else theirs), outlook.spare[source]
            for delay in range(HORIZON - trip):
                near[delay + trip] += max(np.int32(final * spare[delay]), np.int32(0))


@outlined_kernel
def _project(game: Record, outlook: Record, planet: int) -> None:
    """Work out one planet's future again, and leave in `change` how its reach has changed."""
    holders, garrisons, balance = outlook.holder[planet], outlook.garrison[planet], outlook.balance[planet]
    holder, ships, growth = int(holders[0]), int(game.ships[planet]), game.board.growth[planet]
    for turn in range(HORIZON):
        if turn and holder:
            ships += growth
        ours, theirs = outlook.ours_due[planet, turn], outlook.theirs_due[planet, turn]
        if ours | theirs:
            owner, ships = battle(2 if holder < 0 else holder, ships, ours, theirs)
            holder = -1 if owner == 2 else owner
        if holder > 0:
            ships = max(ships - outlook.leaving[planet, turn], 0)
        balance[turn] += holder * ships - holders[turn] * garrisons[turn]
        holders[turn], garrisons[turn] = holder, ships
    for back in range(HORIZON):
        turn = LAST - back
        ships = min(ships, garrisons[turn]) if holders[turn] == holder else 0
        outlook.spare[planet, turn] = spare = holder * ships
        reach = spare if turn else min(spare, 0)
        outlook.change[turn] = reach - outlook.reach[planet, turn]
        outlook.reach[planet, turn] = reach


@outlined_kernel
def _spread(game: Record, outlook: Record, source: int) -> None:
    for planet in range(game.board.planets if outlook.holder[source, LAST] else 0):
        if planet != source:
            trip = turns_to(game, source, planet)
            balance, change = outlook.balance[planet], outlook.change
            for delay in range(HORIZON - trip):
                balance[delay + trip] += change[delay]


@kernel
def draft(outlook: Record, target: int, landing: int) -> None:
    """Start the move that `book` takes: shares from several planets, timed to land together."""
    outlook.target, outlook.landing, outlook.shares = target, landing, 0


@kernel
def add_share(outlook: Record, source: int, ships: int) -> None:
    outlook.share_source[outlook.shares], outlook.share_ships[outlook.shares] = source, ships
    outlook.shares += 1


@kernel
def book(game: Record, outlook: Record) -> None:
    """Put the drafted move into the outlook."""
    _enter(game, outlook, signed(1))  # Numba would compile it again for each plain number.


@kernel
def unbook(game: Record, outlook: Record) -> None:
    """Take it out again, but not out of other planets' balances, which are quicker to copy back."""
    _enter(game, outlook, signed(-1))


@outlined_kernel
def _enter(game: Record, outlook: Record, sign: int) -> None:
    target, landing = outlook.target, outlook.landing
    for at in range(outlook.shares + 1):
        planet = outlook.share_source[at] if at < outlook.shares else target
        if at < outlook.shares:
            ships = sign * outlook.share_ships[at]
            outlook.leaving[planet, landing - turns_to(game, planet, target)] += ships
            if landing < HORIZON:
                outlook.ours_due[target, landing] += ships
        _project(game, outlook, planet)
        if sign > 0:
            _spread(game, outlook, planet)


@kernel
def send_booked(game: Record, side: Record, target: int, ships: int) -> None:
    send(game, side, target, ships)
    side.outlook.orders_seen += 1


@kernel
def ships_free(side: Record) -> int:
    """What the planet being ticked can still send."""
    return max(int(side.ships_left - side.held_back), 0) if side.orders_left else 0
