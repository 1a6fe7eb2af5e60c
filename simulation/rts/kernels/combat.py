"""The blows of one second. All are struck before any casualty is counted, so neither side strikes first."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import enemy_of, recount, remove_empty_units, steps_between
from simulation.rts.kernels.state import (
    BATTLE_BEGAN,
    BESIEGING,
    CONSTRUCTING,
    FIGHTING,
    MISSING,
    ROUNDS_PER_SECOND,
    TOWER,
    UNIT_KINDS,
    WHOLE,
)

_CALM_ROUNDS = 300  # A blow after this long without one starts a new battle.


@outlined_kernel
def strike(game: Record, board: Record, side: Record) -> bool:
    """Let the side's units and towers strike. Returns whether any did."""
    enemy = enemy_of(game, side)
    struck = False
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if unit.state == FIGHTING:
            _strike_unit(game, enemy, unit)
        elif unit.state == BESIEGING:
            _strike_building(game, enemy, unit)
        struck |= unit.state >= FIGHTING
    if _towers_see_enemy(game, side, enemy):
        struck = True
        for slot in range(side.building_count):
            building = side.buildings[slot]
            if building.type == TOWER and building.state != CONSTRUCTING:
                _shoot(game, board, enemy, building)
    if struck:
        if game.time >= game.calm_from:
            side.happened |= BATTLE_BEGAN
        game.calm_from = game.time + _CALM_ROUNDS
    return struck


@kernel
def _blow(game: Record, unit: Record) -> int:
    return signed(unit.quantity * game.rules.units[unit.type].damage)


@kernel
def _wound(victim: Record, damage: int, source: int) -> None:
    victim.health, victim.provoked_from = max(0, victim.health - damage), source


@kernel
def _strike_unit(game: Record, enemy: Record, unit: Record) -> None:
    for slot in range(enemy.unit_count):
        victim = enemy.units[slot]
        if victim.cell == unit.target and victim.health:
            # Each type counters the next: peasants knights, knights archers, and archers peasants.
            bonus = game.rules.counter_bonus if victim.type == (unit.type + 1) % UNIT_KINDS else 0
            _wound(victim, _blow(game, unit) * (WHOLE + bonus) // WHOLE, unit.cell)
            return


@kernel
def _strike_building(game: Record, enemy: Record, unit: Record) -> None:
    for slot in range(enemy.building_count):
        building = enemy.buildings[slot]
        if building.cell == unit.cell:
            building.health = max(0, building.health - _blow(game, unit))
            building.alarm_until = game.time + game.rules.alarm_seconds * ROUNDS_PER_SECOND


@kernel
def _towers_see_enemy(game: Record, side: Record, enemy: Record) -> bool:
    seen = False
    for slot in range(enemy.unit_count):
        seen |= game.guarded[side.number, enemy.units[slot].cell] > 0
    return seen


@kernel
def _shoot(game: Record, board: Record, enemy: Record, tower: Record) -> None:
    nearest, least = MISSING, game.rules.tower_range + 1
    for slot in range(enemy.unit_count):
        steps = steps_between(board, tower.cell, enemy.units[slot].cell)
        if steps < least and enemy.units[slot].health:
            nearest, least = slot, steps
    if nearest != MISSING:
        victim = enemy.units[nearest]
        tower.target = victim.cell
        _wound(victim, game.rules.tower_damage * tower.level, tower.cell)


@outlined_kernel
def count_casualties(game: Record, side: Record) -> bool:
    """Remove the dead and the ruins. Returns whether a building fell."""
    for slot in range(side.unit_count):
        recount(game, side, side.units[slot])
    remove_empty_units(game, side)
    standing = side.building_count
    side.building_count = 0
    for slot in range(standing):
        building = side.buildings[slot]
        if building.health:
            side.buildings[side.building_count] = building
            side.building_count += 1
        else:
            side.built[building.type] -= 1
            side.invested -= building.cost
            side.happened |= 1 << building.type
            game.site[side.number, building.cell] = False
    return bool(side.building_count < standing)
