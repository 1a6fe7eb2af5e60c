"""What the fleets in flight, and the side's orders so far this turn, will do to a planet."""

from simulation.jit import Record, kernel, outlined_kernel
from simulation.planetwars.kernels.rules import add_order, battle, turns_to
from simulation.planetwars.kernels.state import NEUTRAL, NEVER

OURS, THEIRS = 1, 2
"""A forecast's owners, whichever player makes it."""


@kernel
def send(game: Record, side: Record, target: int, ships: int) -> None:
    """Give an order from the planet being ticked, which must have one left."""
    add_order(side.orders, side.here, target, ships)
    side.ships_left -= ships
    side.orders_left -= 1
    side.forecast_turn[side.here] = side.forecast_turn[target] = NEVER


@kernel
def foresee(game: Record, side: Record, planet: int) -> None:
    if side.forecast_turn[planet] != game.turn:
        _forecast(game, side, planet)


@kernel
def ships_to_hold(game: Record, side: Record) -> int:
    """What the planet being ticked must keep, so as not to fall to the fleets in flight."""
    if game.last_landing[side.enemy, side.here] <= game.turn:
        return 0
    foresee(game, side, side.here)
    return int(side.reserve[side.here])


@kernel
def spare_ships(game: Record, side: Record) -> int:
    return max(int(side.ships_left - side.held_back) - ships_to_hold(game, side), 0)


@kernel
def landing_on(game: Record, side: Record, planet: int, turns: int) -> tuple[int, int]:
    """Who will hold a foreseen planet in `turns` turns, and the ships that must land then to keep it."""
    beyond = turns - side.horizon[planet]
    if beyond <= 0:
        return side.holder[planet, turns], side.needed[planet, turns]
    owner = side.final_owner[planet]
    grown = beyond * game.board.growth[planet] if owner == THEIRS else 0
    return owner, 0 if owner == OURS else side.final_ships[planet] + grown + 1


@outlined_kernel
def _forecast(game: Record, side: Record, planet: int) -> None:
    side.forecast_turn[planet] = game.turn
    ships = _gather_landings(game, side, planet)
    horizon, growth = side.horizon[planet], game.board.growth[planet]
    to_hold = 0
    for turn in range(horizon, 0, -1):
        side.needed[planet, turn] = to_hold
        to_hold = max(to_hold + side.enemy_due[turn] - side.own_due[turn] - growth, 0)
    side.reserve[planet] = to_hold
    owner = (
        NEUTRAL if game.owner[planet] == NEUTRAL else OURS if game.owner[planet] == side.player else THEIRS
    )
    for turn in range(1, horizon + 1):
        ships += 0 if owner == NEUTRAL else growth
        own, enemy = side.own_due[turn], side.enemy_due[turn]
        rival = max(ships, enemy) if owner == NEUTRAL else enemy + ships if owner == THEIRS else enemy - ships
        to_keep = max(side.needed[planet, turn], 0 if owner == OURS else 1)
        side.holder[planet, turn], side.needed[planet, turn] = owner, max(rival - own + to_keep, 0)
        if own | enemy:
            owner, ships = battle(owner, ships, own, enemy)
    side.final_owner[planet], side.final_ships[planet] = owner, ships


@kernel
def _gather_landings(game: Record, side: Record, planet: int) -> int:
    """Fill in the planet's horizon and the ships due up to it. Returns the ships that stay on it."""
    horizon = max(game.last_landing[1, planet] - game.turn, game.last_landing[2, planet] - game.turn, 0)
    orders, ships = side.orders, int(game.ships[planet])
    for at in range(orders.count):
        if orders.source[at] == planet:
            ships -= orders.ships[at]
        if orders.target[at] == planet:
            horizon = max(horizon, turns_to(game, orders.source[at], planet))
    for turn in range(1, horizon + 1):
        day = (game.turn + turn) & game.board.calendar_mask
        side.own_due[turn] = game.ships_due[day, side.player, planet]
        side.enemy_due[turn] = game.ships_due[day, side.enemy, planet]
    for at in range(orders.count if horizon else 0):
        if orders.target[at] == planet:
            side.own_due[turns_to(game, orders.source[at], planet)] += orders.ships[at]
    side.horizon[planet] = horizon
    return ships
