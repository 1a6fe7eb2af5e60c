"""The five actions: when each is feasible, what it costs and what it does."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import (
    add_building,
    add_unit,
    building_slot,
    full_health,
    trained,
    under_attack,
    unit_slot,
)
from simulation.rts.kernels.state import (
    BARRACKS,
    CASTLE,
    CONSTRUCTING,
    IDLE,
    MAX_BUILDINGS,
    MAX_LEVEL,
    MAX_UNITS,
    MISSING,
    MOVE,
    NEARBY_CELLS,
    REPAIRING,
    ROUNDS_PER_SECOND,
    SETTLE,
    SETTLING,
    SPAWN,
    STIRRED,
    UPGRADE,
    UPGRADING,
    WHOLE,
)

(
    FEASIBLE,
    NO_SUCH_UNIT,
    NO_SUCH_BUILDING,
    ID_IN_USE,
    DISABLED_CELL,
    TOO_FEW_TO_SPLIT,
    TOO_MANY_UNITS,
    WRONG_BUILDING,
    BUSY,
    LEVEL_TOO_LOW,
    TOO_FEW_TRAINED,
    OUTSIDE_TERRITORY,
    CELL_BUILT_ON,
    TOO_MANY_BUILDINGS,
    UNSUPPORTED,
    AT_TOP_LEVEL,
    UNDAMAGED,
    UNDER_ATTACK,
    TOO_LITTLE_GOLD,
) = range(19)


@outlined_kernel
def judge(game: Record, board: Record, side: Record, order: Record) -> bool:
    """Whether the order is feasible now. Fills in its slot, its price and any refusal."""
    order.price = 0
    if order.action == MOVE:
        order.refusal = _move_refusal(board, side, order)
    else:
        order.refusal = _building_refusal(game, board, side, order)
    if not order.refusal and order.price > side.gold:
        order.refusal, order.needs, order.has = TOO_LITTLE_GOLD, order.price, side.gold
    if not order.refusal and 0 < order.new_id < side.next_id and _in_use(side, order.new_id):
        order.refusal = ID_IN_USE
    return bool(order.refusal == FEASIBLE)


@kernel
def _in_use(side: Record, entity: int) -> bool:
    return unit_slot(side, entity) != MISSING or building_slot(side, entity) != MISSING


@kernel
def _move_refusal(board: Record, side: Record, order: Record) -> int:
    order.slot = unit_slot(side, order.entity)
    if order.slot == MISSING:
        return NO_SUCH_UNIT
    if not board.enabled[order.cell]:
        return DISABLED_CELL
    if order.amount == WHOLE:
        return FEASIBLE
    order.has = side.units[order.slot].quantity
    if order.has * order.amount < WHOLE:
        return TOO_FEW_TO_SPLIT
    return TOO_MANY_UNITS if side.unit_count == MAX_UNITS else FEASIBLE


@kernel
def _building_refusal(game: Record, board: Record, side: Record, order: Record) -> int:
    order.slot = building_slot(side, order.entity)
    if order.slot == MISSING:
        return NO_SUCH_BUILDING
    building = side.buildings[order.slot]
    order.needs, order.has = BARRACKS if order.action == SPAWN else CASTLE, building.type
    if SPAWN <= order.action <= SETTLE and order.needs != order.has:
        return WRONG_BUILDING
    if building.state == CONSTRUCTING or (building.state != IDLE and order.action != SPAWN):
        order.needs, order.has = building.busy_until, building.state
        return BUSY
    if order.action == SPAWN:
        return _spawn_refusal(game, side, building, order)
    if order.action == SETTLE:
        return _settle_refusal(game, board, side, order)
    price = game.rules.buildings[building.type].price * building.level
    if order.action == UPGRADE:
        order.price = price
        return AT_TOP_LEVEL if building.level == MAX_LEVEL else FEASIBLE
    full = full_health(game, building)
    order.price = -(-price * game.rules.repair_price * (full - building.health) // (full * WHOLE))
    if building.health == full:
        return UNDAMAGED
    return UNDER_ATTACK if under_attack(game, building) else FEASIBLE


@kernel
def _spawn_refusal(game: Record, side: Record, barracks: Record, order: Record) -> int:
    rules = game.rules.units[order.type]
    order.price = rules.price * order.amount
    order.needs, order.has = rules.level, barracks.level
    if order.has < order.needs:
        return LEVEL_TOO_LOW
    order.needs, order.has = order.amount, trained(game, barracks, signed(order.type))
    if order.has < order.needs:
        return TOO_FEW_TRAINED
    return TOO_MANY_UNITS if side.unit_count == MAX_UNITS else FEASIBLE


@kernel
def _settle_refusal(game: Record, board: Record, side: Record, order: Record) -> int:
    order.price = game.rules.buildings[order.type].price
    if not board.enabled[order.cell]:
        return DISABLED_CELL
    if game.territory[order.cell] != side.number + 1:
        return OUTSIDE_TERRITORY
    if game.site[0, order.cell] or game.site[1, order.cell]:
        return CELL_BUILT_ON
    if has_room(game, side, signed(order.type)):
        return FEASIBLE
    return TOO_MANY_BUILDINGS if side.building_count == MAX_BUILDINGS else UNSUPPORTED


@kernel
def has_room(game: Record, side: Record, building_type: int) -> bool:
    """Whether one more building is within the limit, and within what the side's castles support."""
    supported = side.building_count - side.built[CASTLE] < side.castle_levels * game.rules.castle_support
    return bool(side.building_count < MAX_BUILDINGS and (building_type == CASTLE or supported))


@outlined_kernel
def perform(game: Record, board: Record, side: Record, order: Record) -> None:
    """Carry out an order that was just judged feasible. It never makes the other side's infeasible."""
    side.gold -= order.price
    game.next_due = STIRRED
    if order.action == MOVE:
        _move(game, side, order)
        return
    building = side.buildings[order.slot]
    if order.action == SPAWN:
        _spawn(game, board, side, building, order)
    elif order.action == SETTLE:
        seconds = game.rules.buildings[order.type].seconds
        _occupy(game, building, signed(SETTLING), seconds)
        _occupy(game, add_building(game, side, order), signed(CONSTRUCTING), seconds)
    elif order.action == UPGRADE:
        building.cost += order.price
        side.invested += order.price
        _occupy(game, building, signed(UPGRADING), game.rules.buildings[building.type].seconds)
    else:
        building.mending = full_health(game, building) - building.health
        _occupy(game, building, signed(REPAIRING), game.rules.repair_seconds)


@kernel
def _occupy(game: Record, building: Record, state: int, seconds: int) -> None:
    building.state = state
    building.busy_until = (-(-game.time // ROUNDS_PER_SECOND) + seconds) * ROUNDS_PER_SECOND


@kernel
def _move(game: Record, side: Record, order: Record) -> None:
    unit = side.units[order.slot]
    if order.amount < WHOLE:
        whole, unit = unit, add_unit(game, side, order, signed(unit.type), signed(unit.cell))
        unit.quantity = whole.quantity * order.amount // WHOLE
        unit.health = unit.quantity * game.rules.units[unit.type].health  # A wounded soldier stays behind.
        whole.quantity -= unit.quantity
        whole.health -= unit.health
    unit.destination = order.cell
    unit.path_at = unit.path_length = 0


@kernel
def _spawn(game: Record, board: Record, side: Record, barracks: Record, order: Record) -> None:
    cell = barracks.cell
    for rank in range(NEARBY_CELLS):
        cell = board.nearby[side.number, barracks.cell, rank]
        if not game.present[side.number, cell]:
            break
    rules = game.rules.units[order.type]
    unit = add_unit(game, side, order, signed(order.type), signed(cell))
    unit.quantity, unit.health = order.amount, order.amount * rules.health
    side.soldiers[order.type] += order.amount
    barracks.training[order.type] -= order.amount * rules.training
