"""The services that move units. Each drafts one move, for units that the side's mind has given the task."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.economy_services import approve, draft
from simulation.rts.kernels.entities import enemy_of, fits, holds, steps_between
from simulation.rts.kernels.state import (
    CASTLE,
    FAR,
    IDLE,
    MISSING,
    MOVE,
    MOVING,
    NEARBY_CELLS,
    NOWHERE,
    WHOLE,
)


@outlined_kernel
def _send(game: Record, board: Record, side: Record, unit: Record, cell: int, share: int) -> bool:
    if cell == NOWHERE:
        return False
    order = draft(game, side, signed(MOVE), signed(unit.id))
    order.cell, order.amount = cell, share
    return approve(game, board, side)


@kernel
def _send_all(game: Record, board: Record, side: Record, unit: Record, cell: int) -> bool:
    return _send(game, board, side, unit, cell, signed(WHOLE))


@kernel
def _resting(unit: Record) -> bool:
    return bool(unit.state == IDLE)


@kernel
def _among(units: int, slot: int) -> bool:
    return bool(units >> slot & 1)


@kernel
def _strength(game: Record, unit: Record) -> int:
    return signed(unit.quantity * game.rules.units[unit.type].price)


@outlined_kernel
def _free_cell(game: Record, board: Record, side: Record, centre: int, reach: int) -> int:
    """The empty cell nearest to `centre`, or the farthest within `reach` if that is given."""
    enemy, found, found_at = enemy_of(game, side), NOWHERE, 0
    for rank in range(1, NEARBY_CELLS):
        cell = signed(board.nearby[side.number, centre, rank])
        steps = steps_between(board, centre, cell)
        if steps > reach and (reach or found != NOWHERE):
            break
        if steps > found_at and not holds(game, side, cell) and not holds(game, enemy, cell):
            found, found_at = cell, steps
    return found


@outlined_kernel
def _nearest_castle(board: Record, side: Record, cell: int) -> int:
    nearest, least = signed(board.start[side.number]), FAR
    unseen = side.built[CASTLE]
    for slot in range(side.building_count):
        building = side.buildings[slot]
        if building.type == CASTLE:
            if steps_between(board, signed(building.cell), cell) < least:
                nearest, least = building.cell, steps_between(board, signed(building.cell), cell)
            unseen -= 1
            if not unseen:
                break
    return nearest


@outlined_kernel
def free_hex_service(game: Record, board: Record, side: Record) -> bool:
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if _resting(unit) and (game.site[side.number, unit.cell] or game.present[side.number, unit.cell] > 1):
            return _send_all(
                game, board, side, unit, _free_cell(game, board, side, signed(unit.cell), signed(0))
            )
    return False


@outlined_kernel
def fidget_service(game: Record, board: Record, side: Record) -> bool:
    """Send the youngest resting unit to the nearest free cell, or else repeat a unit's standing order."""
    for slot in range(side.unit_count - 1, -1, -1):
        unit = side.units[slot]
        if _resting(unit):
            cell = _free_cell(game, board, side, signed(unit.cell), signed(0))
            if _send_all(game, board, side, unit, cell):
                return True
    if not side.unit_count:
        return False
    unit = side.units[side.unit_count - 1]
    cell = signed(unit.cell) if unit.destination == NOWHERE else signed(unit.destination)
    return _send_all(game, board, side, unit, cell)


@outlined_kernel
def attack_unit_service(game: Record, board: Record, side: Record, smaller_than: int) -> bool:
    """Send a resting attacker at the nearest enemy unit that is small, and weaker than itself."""
    enemy = enemy_of(game, side)
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if not (_among(game.minds[side.number].attackers, slot) and _resting(unit)):
            continue
        target, least = NOWHERE, FAR
        for index in range(enemy.unit_count):
            prey = enemy.units[index]
            steps = steps_between(board, unit.cell, prey.cell)
            if (
                steps < least
                and prey.quantity < smaller_than
                and _strength(game, prey) < _strength(game, unit)
            ):
                target, least = prey.cell, steps
        if _send_all(game, board, side, unit, target):
            return True
    return False


@outlined_kernel
def attack_building_service(
    game: Record, board: Record, side: Record, group: int, most_health: int, building_type: int
) -> bool:
    """Send a resting attacker of at least `group` soldiers at the nearest building that is weak enough."""
    enemy = enemy_of(game, side)
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if _among(game.minds[side.number].attackers, slot) and _resting(unit) and unit.quantity >= group:
            target, least = NOWHERE, FAR
            for index in range(enemy.building_count):
                building = enemy.buildings[index]
                steps = steps_between(board, unit.cell, building.cell)
                if steps < least and building.health <= most_health and fits(building_type, building.type):
                    target, least = building.cell, steps
            return _send_all(game, board, side, unit, target)
    return False


@outlined_kernel
def defence_service(game: Record, board: Record, side: Record, radius: int, enemies: int) -> bool:
    """Send a defender at the enemy unit nearest to a castle, of those large and near enough to matter."""
    threat = _threat(game, board, side, radius, enemies)
    if threat == NOWHERE:
        return False
    chosen, most = MISSING, 0
    for slot in range(side.unit_count):
        unit = side.units[slot]
        astray = unit.state == MOVING and steps_between(board, unit.destination, signed(threat)) > 1
        free = _among(game.minds[side.number].defenders, slot) and (_resting(unit) or astray)
        if free and _strength(game, unit) > most:
            chosen, most = slot, _strength(game, unit)
    return chosen != MISSING and _send_all(game, board, side, side.units[chosen], threat)


@kernel
def _threat(game: Record, board: Record, side: Record, radius: int, enemies: int) -> int:
    enemy, threat, least = enemy_of(game, side), NOWHERE, radius + 1
    for slot in range(side.building_count if game.minds[side.number].defenders else 0):
        castle = side.buildings[slot]
        if castle.type == CASTLE:
            for index in range(enemy.unit_count):
                unit = enemy.units[index]
                steps = steps_between(board, castle.cell, unit.cell)
                if steps < least and unit.quantity >= enemies:
                    threat, least = unit.cell, steps
    return threat


@outlined_kernel
def return_service(game: Record, board: Record, side: Record, distance: int) -> bool:
    """Send a resting defender that is farther than `distance` from every castle back to the nearest."""
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if _among(game.minds[side.number].defenders, slot) and _resting(unit):
            castle = _nearest_castle(board, side, signed(unit.cell))
            steps = steps_between(board, castle, signed(unit.cell))
            if steps > distance:
                post = _free_cell(game, board, side, castle, signed(0))
                if post != NOWHERE and steps_between(board, castle, post) < steps:
                    return _send_all(game, board, side, unit, post)
    return False


@outlined_kernel
def split_service(game: Record, board: Record, side: Record, largest: int, share: int, reach: int) -> bool:
    mind = game.minds[side.number]
    for slot in range(side.unit_count):
        unit = side.units[slot]
        if unit.quantity > largest and _among(mind.attackers | mind.defenders, slot) and _resting(unit):
            return _send(
                game, board, side, unit, _free_cell(game, board, side, signed(unit.cell), reach), share
            )
    return False


@outlined_kernel
def merge_service(
    game: Record, board: Record, side: Record, smaller_than: int, largest: int, reach: int
) -> bool:
    """Send the youngest small unit that has a partner to the oldest resting unit of its type with room."""
    mind = game.minds[side.number]
    for slot in range(side.unit_count - 1, -1, -1):
        unit = side.units[slot]
        if unit.quantity < smaller_than and _among(mind.attackers | mind.defenders, slot) and _resting(unit):
            for index in range(side.unit_count):
                host = side.units[index]
                if host.type != unit.type or host.quantity + unit.quantity > largest or index == slot:
                    continue
                if _resting(host) and steps_between(board, unit.cell, host.cell) <= reach:
                    return _send_all(game, board, side, unit, signed(host.cell))
    return False
