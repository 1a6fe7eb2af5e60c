"""The ruleset: every number of the game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from simulation.rts.kernels.state import BUILDING_TYPES, MAX_LEVEL, RULES, UNIT_TYPES
from simulation.schema import Schema


def _rule(default: int, low: int, high: int, description: str) -> Any:
    return Field(default, ge=low, le=high, description=description)


def _soldier_price(default: int) -> Any:
    return _rule(default, 1, 10_000, "Gold for one soldier.")


def _soldier_health(default: int) -> Any:
    return _rule(default, 1, 1_000, "The health of one soldier.")


def _damage(default: int) -> Any:
    return _rule(default, 1, 1_000, "The damage that one soldier deals in a second.")


def _pace(default: int) -> Any:
    return _rule(default, 1, 1_000, "Rounds to walk one cell.")


def _training(default: int) -> Any:
    return _rule(default, 1, 1_000, "Seconds to train one soldier, divided by the barracks' level.")


def _level(default: int) -> Any:
    return _rule(default, 1, MAX_LEVEL, "The level that a barracks needs to train this type.")


def _price(default: int) -> Any:
    return _rule(default, 1, 100_000, "Gold to settle it. An upgrade costs this times the present level.")


def _health(default: int) -> Any:
    return _rule(default, 1, 100_000, "Its health for each level.")


def _seconds(default: int) -> Any:
    return _rule(default, 1, 1_000, "Seconds to construct or to upgrade it.")


def _income(default: int) -> Any:
    return _rule(default, 0, 1_000, "Gold a second for each level, unless it is under attack.")


class RtsSettings(Schema):
    tick_limit: int = _rule(9_000, 1, 36_000, "After this many rounds, the player with more resources wins.")
    starting_gold: int = _rule(400, 0, 1_000_000, "Each player starts with a castle and this much gold.")

    peasant_price: int = _soldier_price(10)
    peasant_health: int = _soldier_health(20)
    peasant_damage: int = _damage(2)
    peasant_pace: int = _pace(12)
    peasant_training: int = _training(3)
    peasant_level: int = _level(1)
    knight_price: int = _soldier_price(40)
    knight_health: int = _soldier_health(100)
    knight_damage: int = _damage(8)
    knight_pace: int = _pace(8)
    knight_training: int = _training(12)
    knight_level: int = _level(2)
    archer_price: int = _soldier_price(25)
    archer_health: int = _soldier_health(35)
    archer_damage: int = _damage(6)
    archer_pace: int = _pace(14)
    archer_training: int = _training(8)
    archer_level: int = _level(1)
    counter_bonus: int = _rule(
        50, 0, 1_000, "Percent more damage by peasants to knights, knights to archers, archers to peasants."
    )

    castle_price: int = _price(500)
    castle_health: int = _health(4_000)
    castle_seconds: int = _seconds(30)
    castle_income: int = _income(2)
    castle_territory: int = _rule(2, 1, 30, "The radius of its territory. Each upgrade adds one cell.")
    castle_support: int = _rule(7, 1, 31, "How many other buildings each level of a castle supports.")
    farm_price: int = _price(100)
    farm_health: int = _health(300)
    farm_seconds: int = _seconds(8)
    farm_income: int = _income(1)
    barracks_price: int = _price(150)
    barracks_health: int = _health(800)
    barracks_seconds: int = _seconds(15)
    barracks_capacity: int = _rule(10, 1, 100, "Trained soldiers of each type that it holds for each level.")
    tower_price: int = _price(150)
    tower_health: int = _health(700)
    tower_seconds: int = _seconds(15)
    tower_territory: int = _rule(2, 0, 30, "The radius of its territory.")
    tower_damage: int = _rule(16, 1, 10_000, "The damage that it deals in a second, for each level.")
    tower_range: int = _rule(2, 0, 30, "How many cells away it shoots.")

    repair_price: int = _rule(
        50, 0, 1_000, "Mending all of a building's health costs this percentage of its price times its level."
    )
    repair_seconds: int = _rule(10, 1, 1_000, "Seconds that a repair takes.")
    alarm_seconds: int = _rule(3, 1, 1_000, "A building is under attack for this long after a blow.")

    def packed(self) -> NDArray[np.void]:
        """The kernels' RULES, in which `farm_price` is `buildings[FARM].price`."""
        rules = np.zeros((), RULES)
        for name, value in self:
            owner, _, field = name.partition("_")
            if name in (RULES.names or ()):
                rules[name] = value
            elif owner in UNIT_TYPES:
                rules["units"][field][UNIT_TYPES.index(owner)] = value
            else:
                rules["buildings"][field][BUILDING_TYPES.index(owner)] = value
        return rules
