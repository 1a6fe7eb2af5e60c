"""The leaves that fill the blackboard: DelayManager, GameQuery and StrategyInfo."""

import math

from simulation.chance import numbered_uniform
from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import army_worth, enemy_of
from simulation.rts.kernels.rules import FEATURES, write_features
from simulation.rts.kernels.state import (
    ACTIONS,
    ARCHER,
    BUILDING_KINDS,
    CASTLE,
    KNIGHT,
    PEASANT,
    UNIT_KINDS,
)
from simulation.trees.kernel import FIRST_KEY, Memory

# The slots of the vocabulary's keys.
LAST_ACTION, LAST_ACTION_AT, NEXT_LOOK, OWN = range(FIRST_KEY, FIRST_KEY + 4)
ENEMY = OWN + len(FEATURES)
ARMY, ENEMY_ARMY, ROOM, SOLDIERS_WANTED = range(ENEMY + len(FEATURES), ENEMY + len(FEATURES) + 4)
BUILDINGS_WANTED = SOLDIERS_WANTED + UNIT_KINDS
OFFENSIVE, ATTACKERS, INTRUDERS = range(
    BUILDINGS_WANTED + BUILDING_KINDS, BUILDINGS_WANTED + BUILDING_KINDS + 3
)

# Where the leaves find their arguments.
_MEDIANS, _SPREADS, _SHORTEST, _IDLE = 0, len(ACTIONS), 2 * len(ACTIONS), 2 * len(ACTIONS) + 1
_BUILDINGS, _UNITS, _KNIGHTS, _ARCHERS, _STYLE, _DEFENCE = 0, *range(BUILDING_KINDS, BUILDING_KINDS + 5)

STYLES = ("offensive", "defensive")
_DECISIVE_ODDS = 2
_DELAY_STREAMS = 100  # Added to a side's number, so that delays draw apart from the tree's random nodes.


@kernel
def delay_manager(game: Record, side: Record, row: Record, memory: Memory) -> bool:
    if memory[LAST_ACTION]:
        action = int(memory[LAST_ACTION]) - 1
        delay = _log_normal(game, side, row.args[_MEDIANS + action], row.args[_SPREADS + action])
        memory[NEXT_LOOK] = memory[LAST_ACTION_AT] + max(round(delay), row.args[_SHORTEST])
        memory[LAST_ACTION] = 0
    if game.time < memory[NEXT_LOOK]:
        return False
    memory[NEXT_LOOK] = game.time + row.args[_IDLE]
    return True


@outlined_kernel
def _log_normal(game: Record, side: Record, median: float, spread: float) -> float:
    """A function of the seed, the side and the round alone, so that asking a tree changes nothing."""
    owner = _DELAY_STREAMS + side.number
    radius = math.sqrt(-2 * math.log(1 - numbered_uniform(game.seed, owner, 2 * game.time)))
    normal = radius * math.cos(math.tau * numbered_uniform(game.seed, owner, 2 * game.time + 1))
    return median * math.exp(spread * normal)


@kernel
def game_query(game: Record, side: Record, memory: Memory) -> None:
    enemy = enemy_of(game, side)
    write_features(side, memory, signed(OWN))
    write_features(enemy, memory, signed(ENEMY))
    memory[ARMY], memory[ENEMY_ARMY] = army_worth(game, side), army_worth(game, enemy)
    others = side.building_count - side.built[CASTLE]
    memory[ROOM] = max(0, side.castle_levels * game.rules.castle_support - others)


@outlined_kernel
def strategy_info(game: Record, side: Record, row: Record, memory: Memory) -> None:
    for building_type in range(BUILDING_KINDS):
        lacking = row.args[_BUILDINGS + building_type] - side.built[building_type]
        memory[BUILDINGS_WANTED + building_type] = max(0.0, lacking)
    _want_soldiers(side, row, memory)
    army, intruders = army_worth(game, side), _intruders(game, side)
    if row.args[_STYLE] == 0:
        offensive = intruders <= army * row.args[_DEFENCE] or intruders * _DECISIVE_ODDS <= army
    else:
        offensive = not intruders and army > _DECISIVE_ODDS * army_worth(game, enemy_of(game, side))
    memory[OFFENSIVE], memory[INTRUDERS] = offensive, intruders
    memory[ATTACKERS] = _give_tasks(game, side, army * (1 - row.args[_DEFENCE]) if offensive else 0.0)


@kernel
def _want_soldiers(side: Record, row: Record, memory: Memory) -> None:
    knights = round(row.args[_UNITS] * row.args[_KNIGHTS])
    archers = round((row.args[_UNITS] - knights) * row.args[_ARCHERS])
    peasants = int(row.args[_UNITS]) - knights - archers
    memory[SOLDIERS_WANTED + PEASANT] = max(0, peasants - side.soldiers[PEASANT])
    memory[SOLDIERS_WANTED + KNIGHT] = max(0, knights - side.soldiers[KNIGHT])
    memory[SOLDIERS_WANTED + ARCHER] = max(0, archers - side.soldiers[ARCHER])


@kernel
def _intruders(game: Record, side: Record) -> int:
    """The worth of the enemy's soldiers in the side's territory."""
    enemy, worth = enemy_of(game, side), 0
    for slot in range(enemy.unit_count):
        unit = enemy.units[slot]
        if game.territory[unit.cell] == side.number + 1:
            worth += unit.quantity * game.rules.units[unit.type].price
    return worth


@kernel
def _give_tasks(game: Record, side: Record, attack_worth: float) -> int:
    """The oldest units attack, as nearly as they make up that worth. Returns how many soldiers those are."""
    mind, worth, soldiers, attackers = game.minds[side.number], 0, 0, 0
    for slot in range(side.unit_count):
        unit = side.units[slot]
        own = unit.quantity * game.rules.units[unit.type].price
        if worth + own / 2 > attack_worth:
            break
        worth, soldiers, attackers = worth + own, soldiers + unit.quantity, attackers | 1 << slot
    mind.attackers, mind.defenders = attackers, ~attackers
    return soldiers
