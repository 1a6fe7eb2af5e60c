"""Finding, adding and valuing units and buildings."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.state import (
    ANY_TYPE,
    IDLE,
    MISSING,
    NEVER,
    NOWHERE,
    UNIT_KINDS,
)


@kernel
def enemy_of(game: Record, side: Record) -> Record:
    return game.sides[1 - side.number]


@kernel
def steps_between(board: Record, cell: int, other: int) -> int:
    return signed(board.distance[cell, other])


@kernel
def holds(game: Record, side: Record, cell: int) -> bool:
    """Whether the side has a unit or a building on the cell."""
    return bool(game.present[side.number, cell] or game.site[side.number, cell])


@kernel
def fits(wanted: int, actual: int) -> bool:
    """Whether a type is the wanted one, which may be ANY_TYPE."""
    return (wanted == ANY_TYPE) | (wanted == actual)


@kernel
def unit_slot(side: Record, entity: int) -> int:
    for slot in range(side.unit_count):
        if side.units[slot].id == entity:
            return slot
    return MISSING


@kernel
def building_slot(side: Record, entity: int) -> int:
    for slot in range(side.building_count):
        if side.buildings[slot].id == entity:
            return slot
    return MISSING


@kernel
def full_health(game: Record, building: Record) -> int:
    return signed(game.rules.buildings[building.type].health * building.level)


@kernel
def under_attack(game: Record, building: Record) -> bool:
    return bool(game.time < building.alarm_until)


@kernel
def trained(game: Record, barracks: Record, unit_type: int) -> int:
    """How many soldiers of a type are ready to be bought."""
    return signed(barracks.training[unit_type] // game.rules.units[unit_type].training)


@kernel
def army_worth(game: Record, side: Record) -> int:
    worth = 0
    for unit_type in range(UNIT_KINDS):
        worth += side.soldiers[unit_type] * game.rules.units[unit_type].price
    return worth


@kernel
def resources(game: Record, side: Record) -> int:
    """Gold, and what the living soldiers and the standing buildings cost."""
    return signed(side.gold + side.invested + army_worth(game, side))


@kernel
def _claim_id(side: Record, order: Record) -> int:
    if not order.new_id:
        order.new_id = side.next_id
    side.next_id = max(side.next_id, order.new_id + 1)
    return signed(order.new_id)


@outlined_kernel
def add_unit(game: Record, side: Record, order: Record, unit_type: int, cell: int) -> Record:
    """A unit that has no soldiers yet, with the id that `order` gives it."""
    unit = side.units[side.unit_count]
    side.unit_count += 1
    unit.id, unit.type, unit.cell = _claim_id(side, order), unit_type, cell
    unit.state, unit.due = IDLE, NEVER
    unit.destination = unit.target = unit.provoked_from = NOWHERE
    unit.quantity = unit.health = unit.path_at = unit.path_length = 0
    game.present[side.number, cell] += 1
    return unit


@outlined_kernel
def add_building(game: Record, side: Record, order: Record) -> Record:
    building = side.buildings[side.building_count]
    side.building_count += 1
    building.id, building.type, building.cell = _claim_id(side, order), order.type, order.cell
    building.level, building.state, building.target = 1, IDLE, NOWHERE
    building.health = full_health(game, building)
    building.busy_until = building.alarm_until = 0
    for unit_type in range(UNIT_KINDS):
        building.training[unit_type] = 0
    side.built[order.type] += 1
    building.cost = game.rules.buildings[order.type].price
    side.invested += building.cost
    game.site[side.number, order.cell] = True
    return building


@kernel
def recount(game: Record, side: Record, unit: Record) -> None:
    """A unit's health is one pool, so all its soldiers but the last are unhurt."""
    quantity = max(0, -(-unit.health // game.rules.units[unit.type].health))
    side.soldiers[unit.type] += quantity - unit.quantity
    unit.quantity = quantity


@outlined_kernel
def remove_empty_units(game: Record, side: Record) -> None:
    kept = 0
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if not unit.quantity:
            game.present[side.number, unit.cell] -= 1
            continue
        if kept != slot:
            side.units[kept] = unit
        kept += 1
    side.unit_count = kept
