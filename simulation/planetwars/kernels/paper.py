"""The decisions and actions of Fernández-Ares et al., with the quirks of their program."""

from simulation.jit import Record, kernel, outlined_kernel
from simulation.planetwars.kernels.picking import NEAREST, QUICKEST, nearest, pick, pick_at_random, roll
from simulation.planetwars.kernels.rules import newest_fleet
from simulation.planetwars.kernels.state import NEUTRAL, NEVER, NOT_OF, NOWHERE, OWNERS

SHIPS_ENEMY, LANDED_FLYING, HERE_SHIPS, PLANETS_ENEMY, PLANETS_TOTAL, HERE_FLYING, RANDOM_VALUE = range(7)
AMONG_MINE, AMONG_ENEMY, AMONG_NEUTRAL, AMONG_OTHERS, MERGED, REMEMBERED, AT_RANDOM, NO_PLANET = range(8)
_SCOPES = 8


@kernel
def open_turn(game: Record, side: Record) -> None:
    """What the authors' agent does every turn, whatever its tree."""
    side.random_value = roll(side.dice)
    side.picked_for = NEVER
    for owner in range(OWNERS):
        if game.count[owner]:
            planet = game.wealthiest[owner]
            side.remembered_planet[owner], side.remembered_ships[owner] = planet, game.ships[planet]


@kernel
def decision(game: Record, side: Record, which: int) -> float:
    player, ships = side.player, game.ships[side.here]
    if which == SHIPS_ENEMY:
        return _share(game.landed[player], game.landed[side.enemy])
    if which == LANDED_FLYING:
        return _share(game.landed[player], game.flying[player])
    if which == HERE_SHIPS:
        return _share(ships, game.landed[player])
    if which == PLANETS_ENEMY:
        return _share(game.count[player], game.count[side.enemy])
    if which == PLANETS_TOTAL:
        return _share(game.count[player], game.count[NOT_OF + player])
    if which == HERE_FLYING:
        flying = newest_fleet(game, player, side.here)
        return _share(ships, flying) if flying >= 0 else 0.0
    return float(side.random_value)


@kernel
def _share(part: int, rest: int) -> float:
    return part / (part + rest) if part else 0.0


@outlined_kernel
def paper_target(game: Record, side: Record, scope: int, rule: int) -> int:
    if scope == NO_PLANET:
        return NOWHERE
    if scope == AT_RANDOM:
        return pick_at_random(game, NOT_OF + side.player, side.dice)
    if scope == REMEMBERED:
        return _remembered(game, side)
    if rule == NEAREST:
        return nearest(game, _group(side, scope), side.here)
    if rule == QUICKEST:
        return pick(game, _group(side, scope), QUICKEST, side.here)
    if side.picked_for != rule * _SCOPES + scope:  # The rest are alike for all planets, which often agree.
        side.picked_for, side.picked = rule * _SCOPES + scope, _common_target(game, side, scope, rule)
    return int(side.picked)


@kernel
def _group(side: Record, scope: int) -> int:
    if scope == AMONG_NEUTRAL:
        return NEUTRAL
    return int(
        side.player if scope == AMONG_MINE else NOT_OF + side.player if scope == AMONG_OTHERS else side.enemy
    )


@kernel
def _common_target(game: Record, side: Record, scope: int, rule: int) -> int:
    planet = pick(game, _group(side, scope), rule, NOWHERE)
    if scope != MERGED:
        return planet
    neutral = pick(game, NEUTRAL, rule, NOWHERE)
    return _merged(planet, game.ships[planet], neutral, game.ships[neutral])


@kernel
def _remembered(game: Record, side: Record) -> int:
    if not game.count[NOT_OF + side.player]:
        return NOWHERE
    planets, ships = side.remembered_planet, side.remembered_ships
    return _merged(planets[side.enemy], ships[side.enemy], planets[NEUTRAL], ships[NEUTRAL])


@kernel
def _merged(enemy: int, enemy_ships: int, neutral: int, neutral_ships: int) -> int:
    """Of an enemy and a neutral choice, the one with more ships, even when the weakest was sought."""
    return enemy if neutral == NOWHERE or (enemy != NOWHERE and enemy_ships > neutral_ships) else neutral
