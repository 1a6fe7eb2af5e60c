"""What an outlook is worth, in ships. The numbers were tuned by self-play."""

import numpy as np

from simulation.jit import Record, kernel, outlined_kernel
from simulation.planetwars.kernels.outlook import LAST, book, unbook
from simulation.planetwars.kernels.state import HORIZON

USUAL_CAUTION, USUAL_PAYBACK = 1.0, 29
CATCHING_UP, _ENOUGH_LEAD = 10, 4
"""Until we lead in growth by enough, a unit of it is worth this many ships more."""
_HELD_LOSS, _CAPTURE_LOSS, _SETTLEMENT_LOSS, _THREAT = 2.5, 1.8, 1.4, 0.3
"""Weights on growth that could change hands: ours, what we take from the enemy or nobody, and the enemy's."""
_SWING = 2
"""A planet in other hands moves its balance by twice its growth: one side gains what the other loses."""
_PRESSURE, _PRESSURE_RANGE, _PRESSURE_FROM = 31, 320, 4
_TURN_WEIGHTS = np.array([1.0] * LAST + [11.0])  # The last turn stands for those after it too.
_FADING_WEIGHTS = _TURN_WEIGHTS * 0.94 ** np.arange(HORIZON)  # A far threat leaves time for an answer.
_NO_BALANCE = np.int32(-(2**31) + 1)


@outlined_kernel
def worth(game: Record, outlook: Record) -> float:
    """Our lead in ships and growth at the horizon, less what we could lose, plus what we threaten."""
    total, lead = 0.0, 0
    for planet in range(game.board.planets):
        final, growth = outlook.holder[planet, LAST], game.board.growth[planet]
        total += final * (outlook.garrison[planet, LAST] + growth * (outlook.payback - LAST))
        lead += final * growth
        if final and growth:
            if final < 0:
                total += growth * _pressure(outlook, planet)
            if _is_contested(outlook, planet):
                turns, slips_away = _contest(outlook, planet, growth)
                total += 2 * growth * turns
                lead -= 2 * growth * slips_away
    return float(total + CATCHING_UP * min(lead, _ENOUGH_LEAD))


@kernel
def _pressure(outlook: Record, planet: int) -> float:
    """For coming near to threatening an enemy planet."""
    best = _NO_BALANCE
    for turn in range(_PRESSURE_FROM, HORIZON):
        balance = outlook.balance[planet, turn]
        best = max(best, balance if outlook.holder[planet, turn] else _NO_BALANCE)
    return float(_PRESSURE * min(max(1 + best / _PRESSURE_RANGE, 0.0), 1.0))


@kernel
def _is_contested(outlook: Record, planet: int) -> bool:
    holders, balance, least = outlook.holder[planet], outlook.balance[planet], np.int32(0)
    for turn in range(HORIZON):
        least = min(least, np.int32(holders[turn] * balance[turn]))
    return bool(least < 0)


@kernel
def _contest(outlook: Record, planet: int, growth: int) -> tuple[float, bool]:
    """If both sides threw all at the planet: the weighted turns gained, and whether a capture is undone."""
    holders, balance = outlook.holder[planet], outlook.balance[planet]
    is_new, turns, swing, is_lost = holders[0] <= 0, 0.0, 0, False
    new_loss = _CAPTURE_LOSS if holders[0] else _SETTLEMENT_LOSS
    for turn in range(1, HORIZON):
        holder, is_lost = holders[turn], False
        if holders[turn - 1] and holder * (balance[turn] + swing) < 0:
            swing -= holder * _SWING * growth
            is_lost = holder > 0
            if not is_lost:
                turns += _THREAT * _FADING_WEIGHTS[turn]
            elif is_new:
                turns -= outlook.caution * new_loss * _TURN_WEIGHTS[turn]
            else:
                turns -= outlook.caution * _HELD_LOSS * _FADING_WEIGHTS[turn]
    return turns, bool(is_lost and is_new)


@outlined_kernel
def weigh_with(game: Record, outlook: Record, caution: float, payback: float) -> None:
    if not outlook.is_weighed or outlook.caution != caution or outlook.payback != payback:
        outlook.is_weighed, outlook.caution, outlook.payback = True, caution, payback
        outlook.worth = worth(game, outlook)


@outlined_kernel
def gain_of_draft(game: Record, outlook: Record) -> float:
    _copy_rows(outlook.balance, outlook.kept_balance, game.board.planets)
    book(game, outlook)
    gain = worth(game, outlook) - outlook.worth
    unbook(game, outlook)
    _copy_rows(outlook.kept_balance, outlook.balance, game.board.planets)
    return float(gain)


@kernel
def _copy_rows(source: Record, target: Record, planets: int) -> None:
    for planet in range(planets):
        for turn in range(HORIZON):
            target[planet, turn] = source[planet, turn]
