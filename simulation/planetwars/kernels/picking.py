"""Choosing one planet of a group, by a rule or by chance."""

import math

from simulation.jit import Record, kernel, signed
from simulation.planetwars.kernels.state import NOT_OF, NOWHERE

FEWEST_SHIPS, MOST_SHIPS, MOST_GROWTH, BEST_YIELD, MOST_IDLE, BEST_PROSPECT, QUICKEST, NEAREST = range(8)


@kernel
def roll(dice: Record) -> float:
    """A number in [0, 1), from the generator with which the reference games were played."""
    dice.value = (1664525 * dice.value + 1013904223) & 0xFFFFFFFF
    return float(dice.value / 2.0**32)


@kernel
def pick_at_random(game: Record, group: int, dice: Record) -> int:
    if not game.count[group]:
        return NOWHERE
    return signed(game.members[group, int(roll(dice) * game.count[group])])


@kernel
def pick(game: Record, group: int, rule: int, source: int) -> int:
    """The planet of least cost, and of those the first."""
    best, least = NOWHERE, 0.0
    for at in range(game.count[group]):
        planet = game.members[group, at]
        cost = _cost(game, rule, source, planet)
        if at == 0 or cost < least:
            best, least = planet, cost
    return best


@kernel
def nearest(game: Record, group: int, source: int) -> int:
    for at in range(game.board.planets):
        planet = game.board.by_trip[source, at]
        if game.owner[planet] == group if group <= NOT_OF else game.owner[planet] != group - NOT_OF:
            return signed(planet)
    return NOWHERE


@kernel
def _cost(game: Record, rule: int, source: int, planet: int) -> float:
    ships, growth = float(game.ships[planet]), float(game.board.growth[planet])
    if rule == FEWEST_SHIPS:
        return ships
    if rule == MOST_SHIPS:
        return -ships
    if rule == MOST_GROWTH:
        return -growth
    if rule == QUICKEST:
        return ships * float(game.board.trip[source, planet])
    if rule == MOST_IDLE:
        return -ships / (1 + growth)
    gain = 1 + growth if rule == BEST_PROSPECT else growth
    # As in the originals, 0/0 is not a number: it neither beats another planet nor is beaten.
    return -gain / ships if ships else -math.inf if gain else math.nan
