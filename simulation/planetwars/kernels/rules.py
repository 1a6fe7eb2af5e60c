"""Departure, growth, arrival and the end of a game."""

from simulation.jit import Record, kernel, outlined_kernel
from simulation.planetwars.kernels.state import GROUPS, NEUTRAL, NEVER, NOT_OF, NOWHERE, OWNERS


@outlined_kernel
def lay_out(game: Record) -> None:
    """Put the planets of the game's board in place, with no fleet in flight."""
    board = game.board
    for owner in range(1, OWNERS):
        recall_fleets(game, owner)
    for planet in range(board.planets):
        game.owner[planet], game.ships[planet] = board.owner[planet], board.ships[planet]
    regroup(game)


@outlined_kernel
def recall_fleets(game: Record, player: int) -> None:
    game.flying[player] = game.fleets[player] = 0
    for planet in range(game.board.planets):
        game.last_landing[player, planet] = game.launches[player, planet] = 0
    for day in range(game.board.calendar_mask + 1):
        game.fleets_due[day, player] = 0
        for planet in range(game.board.planets):
            game.ships_due[day, player, planet] = 0


@outlined_kernel
def regroup(game: Record) -> None:
    """Work out again all that follows from who owns which planet."""
    growth = game.board.growth
    for group in range(GROUPS):
        game.count[group] = 0
    for owner in range(OWNERS):
        game.production[owner], game.landed[owner], game.wealthiest[owner] = 0, 0, NOWHERE
    for planet in range(game.board.planets):
        owner = game.owner[planet]
        _join(game, owner, planet)
        for player in range(1, OWNERS):
            if owner != player:
                _join(game, NOT_OF + player, planet)
        game.income[planet] = 0 if owner == NEUTRAL else growth[planet]
        game.production[owner] += game.income[planet]
        game.landed[owner] += game.ships[planet]
        if game.wealthiest[owner] == NOWHERE or growth[planet] > growth[game.wealthiest[owner]]:
            game.wealthiest[owner] = planet


@kernel
def _join(game: Record, group: int, planet: int) -> None:
    game.members[group, game.count[group]] = planet
    game.count[group] += 1


@kernel
def add_order(orders: Record, source: int, target: int, ships: int) -> None:
    at = orders.count
    orders.source[at], orders.target[at], orders.ships[at] = source, target, ships
    orders.count = at + 1


@kernel
def turns_to(game: Record, source: int, target: int) -> int:
    """A fleet that has no way to go still lands at the end of the turn."""
    return max(int(game.board.trip[source, target]), 1)


@kernel
def add_fleet(game: Record, player: int, source: int, target: int, ships: int, turns: int) -> None:
    landing = game.turn + turns
    day = landing & game.board.calendar_mask
    game.ships_due[day, player, target] += ships
    game.fleets_due[day, player] += 1
    game.flying[player] += ships
    game.fleets[player] += 1
    game.last_landing[player, target] = max(game.last_landing[player, target], landing)
    depth = game.launches[player, source]
    while depth and game.launch_landing[depth - 1, player, source] <= landing:
        depth -= 1
    game.launch_landing[depth, player, source], game.launch_ships[depth, player, source] = landing, ships
    game.launches[player, source] = depth + 1


@kernel
def newest_fleet(game: Record, player: int, source: int) -> int:
    """The ships of the player's newest fleet in flight from `source`, or -1 if there is none."""
    depth = game.launches[player, source]
    while depth and game.launch_landing[depth - 1, player, source] <= game.turn:
        depth -= 1
    return int(game.launch_ships[depth - 1, player, source]) if depth else -1


@kernel
def depart(game: Record, side: Record) -> None:
    orders = side.orders
    for at in range(orders.count):
        source, target, ships = orders.source[at], orders.target[at], orders.ships[at]
        game.ships[source] -= ships
        game.landed[side.player] -= ships
        add_fleet(game, side.player, source, target, ships, turns_to(game, source, target))
        side.sent.ships[game.owner[target]] += ships
    side.sent.fleets += orders.count
    if side.sent.first_attack == NEVER and side.sent.ships[side.enemy]:
        side.sent.first_attack = game.turn
    if side.forfeits:
        _abandon(game, side.player)


@outlined_kernel
def _abandon(game: Record, player: int) -> None:
    for at in range(game.count[player]):
        game.owner[game.members[player, at]] = NEUTRAL
    recall_fleets(game, player)
    regroup(game)


@kernel
def battle(owner: int, garrison: int, first: int, second: int) -> tuple[int, int]:
    """Who holds a planet, and with how many ships, once `first` and `second` of the players' have landed."""
    neutral = garrison if owner == NEUTRAL else 0
    first += garrison if owner == 1 else 0
    second += garrison if owner == 2 else 0
    stronger = max(first, second)
    if neutral >= stronger:
        return owner, neutral - stronger
    if first == second:
        return owner, 0
    return (1 if first > second else 2), stronger - max(min(first, second), neutral)


@kernel
def pass_time(game: Record) -> None:
    game.turn += 1
    for planet in range(game.board.planets):
        game.ships[planet] += game.income[planet]
    day = game.turn & game.board.calendar_mask
    for player in range(1, OWNERS):
        game.landed[player] += game.production[player]
        game.produced[player] += game.production[player]
        game.fleets[player] -= game.fleets_due[day, player]
    if game.fleets_due[day, 1] | game.fleets_due[day, 2]:
        game.fleets_due[day, 1] = game.fleets_due[day, 2] = 0
        _land(game, day)
    _judge(game)


@kernel
def _land(game: Record, day: int) -> None:
    changed_hands = False
    for planet in range(game.board.planets):
        first, second = game.ships_due[day, 1, planet], game.ships_due[day, 2, planet]
        if first | second:
            game.ships_due[day, 1, planet] = game.ships_due[day, 2, planet] = 0
            game.flying[1] -= first
            game.flying[2] -= second
            before = game.owner[planet]
            owner, ships = battle(before, game.ships[planet], first, second)
            game.landed[before] += ships - game.ships[planet]
            game.owner[planet], game.ships[planet] = owner, ships
            changed_hands |= owner != before
    if changed_hands:
        regroup(game)


@kernel
def total_ships(game: Record, player: int) -> int:
    return int(game.landed[player] + game.flying[player])


@kernel
def _judge(game: Record) -> None:
    """The contest's engine plays one turn more than its limit."""
    first, second = min(game.count[1] + game.fleets[1], 1), min(game.count[2] + game.fleets[2], 1)
    if first and second:
        if game.turn <= game.turn_limit:
            return
        first, second = total_ships(game, 1), total_ships(game, 2)
    game.over = True
    game.winner = 1 if first > second else 2 if second > first else 0
