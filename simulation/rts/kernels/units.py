"""What units do in a round: finish a step, then take up the most urgent task."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import enemy_of, holds, recount, remove_empty_units
from simulation.rts.kernels.paths import plan_path, step_towards
from simulation.rts.kernels.state import (
    ARCHER,
    BESIEGING,
    CHARGING,
    DIRECTIONS,
    FIGHTING,
    IDLE,
    MOVING,
    NEVER,
    NOWHERE,
    STIRRED,
)


@outlined_kernel
def run_units(game: Record, board: Record) -> None:
    # Only units that meet head on care who steps first, and the sides take turns at that.
    first = (game.time + game.initiative) & 1
    for turn in range(2):
        _finish_steps(game, board, game.sides[first ^ turn])
    stirred, next_due = game.next_due == STIRRED, NEVER
    for number in range(2):
        side = game.sides[number]
        for slot in range(side.unit_count):
            unit = side.units[slot]
            if stirred or (unit.due == NEVER and unit.state != IDLE):
                _choose_task(game, board, side, unit)
            next_due = min(next_due, unit.due)
    game.next_due = next_due


@kernel
def _finish_steps(game: Record, board: Record, side: Record) -> None:
    merged = False
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if unit.due <= game.time and not game.present[1 - side.number, unit.cell]:
            _step(game, board, side, unit)
        if unit.cell == unit.destination:
            unit.destination = NOWHERE
            merged |= _merge(game, side, unit)
    if merged:
        remove_empty_units(game, side)


@kernel
def _step(game: Record, board: Record, side: Record, unit: Record) -> None:
    # The cell entered is one of those round the cell left, and the other way about.
    for direction in range(DIRECTIONS):
        behind, ahead = board.neighbours[0, unit.cell, direction], board.neighbours[0, unit.target, direction]
        if game.present[1 - side.number, behind] | game.present[1 - side.number, ahead]:
            game.next_due = STIRRED
    game.present[side.number, unit.cell] -= 1
    game.present[side.number, unit.target] += 1
    unit.cell, unit.due = unit.target, NEVER
    if unit.state == MOVING and unit.path_length:
        unit.path_at += 1


@kernel
def _merge(game: Record, side: Record, unit: Record) -> bool:
    """Join a unit of the same type that stays on this cell, if there is one."""
    for slot in range(side.unit_count):
        host = side.units[slot]
        stays = host.cell == unit.cell and host.destination == NOWHERE
        if stays and host.type == unit.type and host.id != unit.id and host.quantity:
            host.health += unit.health
            unit.health = 0
            recount(game, side, host)
            recount(game, side, unit)
            return True
    return False


@kernel
def _choose_task(game: Record, board: Record, side: Record, unit: Record) -> None:
    """In order: an enemy unit in range, an enemy building here, the path, an answer to an attack."""
    provoker, unit.provoked_from = unit.provoked_from, NOWHERE
    foe = _enemy_unit_in_range(game, board, side, unit)
    if foe != NOWHERE:
        unit.state, unit.target, unit.due = FIGHTING, foe, NEVER
    elif game.site[1 - side.number, unit.cell]:
        unit.state, unit.target, unit.due = BESIEGING, unit.cell, NEVER
    elif unit.state == IDLE and unit.destination == NOWHERE and provoker == NOWHERE:
        return
    elif unit.state == MOVING and unit.due != NEVER and unit.path_length:
        return  # It is in mid-step.
    else:
        _choose_step(game, board, side, unit, signed(provoker))


@kernel
def _enemy_unit_in_range(game: Record, board: Record, side: Record, unit: Record) -> int:
    if game.present[1 - side.number, unit.cell]:
        return signed(unit.cell)
    if unit.type == ARCHER:
        for direction in range(DIRECTIONS):
            cell = board.neighbours[side.number, unit.cell, direction]
            if game.present[1 - side.number, cell]:
                return signed(cell)
    return NOWHERE


@outlined_kernel
def _choose_step(game: Record, board: Record, side: Record, unit: Record, provoker: int) -> None:
    enemy = enemy_of(game, side)
    # A charge, once begun, goes on whatever the orders.
    charging = unit.state == CHARGING and holds(game, enemy, signed(unit.charging_at))
    if not charging and _has_way_to_go(game, board, side, unit):
        unit.state, unit.target = MOVING, unit.path[unit.path_at]
    elif charging or (provoker != NOWHERE and holds(game, enemy, provoker)):
        if not charging:
            unit.state, unit.charging_at = CHARGING, provoker
        unit.target = step_towards(board, side, unit.cell, unit.charging_at)
    else:
        unit.state, unit.target, unit.due = IDLE, NOWHERE, NEVER
        return
    if unit.due == NEVER:
        unit.due = game.time + game.rules.units[unit.type].pace


@kernel
def _has_way_to_go(game: Record, board: Record, side: Record, unit: Record) -> bool:
    """False once the rest of the way is taken by resting friends of other types: the unit stops here."""
    if unit.destination == NOWHERE:
        return False
    if unit.path_at == unit.path_length:
        plan_path(game, board, side, unit)
    for step in range(unit.path_length - 1, unit.path_at - 1, -1):
        cell = unit.path[step]
        if not game.present[side.number, cell] or not _taken_by_other_type(side, unit, cell):
            return True
    if unit.path[unit.path_length - 1] != unit.destination:
        return True
    unit.destination = NOWHERE
    return False


@kernel
def _taken_by_other_type(side: Record, unit: Record, cell: int) -> bool:
    taken = False
    for slot in range(side.unit_count):
        other = side.units[slot]
        if other.cell == cell and other.state == IDLE and other.destination == NOWHERE:
            if other.type == unit.type:
                return False
            taken = True
    return taken
