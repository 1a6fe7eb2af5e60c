"""The services that spend gold. Each drafts one order in the side's mind, and says whether it is feasible."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import fits, full_health, holds, steps_between, trained
from simulation.rts.kernels.orders import has_room, judge
from simulation.rts.kernels.state import (
    BARRACKS,
    CASTLE,
    IDLE,
    MISSING,
    NEVER,
    NO_ACTION,
    NOWHERE,
    REPAIR,
    SETTLE,
    SPAWN,
    UPGRADE,
    WHOLE,
)

PLACES = ("rear", "home", "front")
REAR, HOME, FRONT = range(3)


@kernel
def draft(game: Record, side: Record, action: int, entity: int) -> Record:
    order = game.minds[side.number].draft
    order.round, order.side, order.action, order.entity = game.time, side.number, action, entity
    order.type = order.amount = order.cell = order.new_id = 0
    return order


@outlined_kernel
def approve(game: Record, board: Record, side: Record) -> bool:
    """Keep the draft only if it is feasible."""
    order = game.minds[side.number].draft
    if not judge(game, board, side, order):
        order.action = NO_ACTION
    return bool(order.action != NO_ACTION)


@outlined_kernel
def upgrade_service(game: Record, board: Record, side: Record, building_type: int, level: int) -> bool:
    """The cheapest upgrade of an idle building of that type below `level`."""
    chosen, least = MISSING, NEVER
    for slot in range(side.building_count):
        building = side.buildings[slot]
        if fits(building_type, building.type) and building.level < level and building.state == IDLE:
            price = game.rules.buildings[building.type].price * building.level
            if price < least:
                chosen, least = building.id, price
    if chosen == MISSING:
        return False
    draft(game, side, signed(UPGRADE), chosen)
    return approve(game, board, side)


@outlined_kernel
def repair_service(game: Record, board: Record, side: Record, below: float) -> bool:
    for slot in range(side.building_count):
        building = side.buildings[slot]
        if building.health < below * full_health(game, building):
            draft(game, side, signed(REPAIR), signed(building.id))
            if approve(game, board, side):
                return True
    return False


@outlined_kernel
def spawn_service(
    game: Record, board: Record, side: Record, unit_type: int, minimum: int, share: float
) -> bool:
    """Buy a share of what is both trained and affordable, at the fullest barracks."""
    rules = game.rules.units[unit_type]
    if side.gold < minimum * rules.price:
        return False
    fullest, most = MISSING, 0
    for slot in range(side.building_count):
        building = side.buildings[slot]
        if building.type == BARRACKS and building.training[unit_type] > most:
            fullest, most = slot, building.training[unit_type]
    if most < minimum * rules.training:
        return False
    barracks = side.buildings[fullest]
    available = min(trained(game, barracks, unit_type), side.gold // rules.price)
    order = draft(game, side, signed(SPAWN), signed(barracks.id))
    order.type, order.amount = unit_type, max(1, available * round(share * WHOLE) // WHOLE)
    return approve(game, board, side)


@outlined_kernel
def settle_service(game: Record, board: Record, side: Record, building_type: int, place: int) -> bool:
    """Have the newest idle castle settle a building."""
    if side.gold < game.rules.buildings[building_type].price or not has_room(game, side, building_type):
        return False
    for slot in range(side.building_count - 1, -1, -1):
        castle = side.buildings[slot]
        if castle.type == CASTLE and castle.state == IDLE:
            order = draft(game, side, signed(SETTLE), signed(castle.id))
            order.type, order.cell = building_type, _site(game, board, side, castle.cell, place)
            if order.cell != NOWHERE:
                return approve(game, board, side)
            order.action = NO_ACTION
    return False


@kernel
def _site(game: Record, board: Record, side: Record, castle_cell: int, place: int) -> int:
    enemy, enemy_home = game.sides[1 - side.number], board.start[1 - side.number]
    best, least = NOWHERE, NEVER
    for index in range(board.cell_count):
        cell = signed(board.cells[side.number, index])
        if game.territory[cell] != side.number + 1 or game.site[side.number, cell]:
            continue
        from_enemy = steps_between(board, enemy_home, cell)
        from_castle = steps_between(board, castle_cell, cell)
        if place == HOME:
            cost = from_castle * WHOLE + from_enemy
        else:
            cost = (from_enemy if place == FRONT else -from_enemy) * WHOLE + from_castle
        if cost < least and not holds(game, enemy, cell):
            best, least = cell, cost
    return best
