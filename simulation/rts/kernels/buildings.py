"""What buildings do in a second, and the territory that they give."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import full_health, under_attack
from simulation.rts.kernels.state import (
    BARRACKS,
    CASTLE,
    CASTLE_FINISHED,
    CONSTRUCTING,
    IDLE,
    NOWHERE,
    REPAIRING,
    TOWER,
    UNIT_KINDS,
    UPGRADING,
)


@outlined_kernel
def work(game: Record, side: Record) -> bool:
    """Earn, train and finish jobs. Returns whether the territory may have changed."""
    grew, income = False, 0
    for slot in range(side.building_count):
        building = side.buildings[slot]
        building.target = NOWHERE
        if building.state != CONSTRUCTING and not under_attack(game, building):
            income += game.rules.buildings[building.type].income * building.level
            if building.type == BARRACKS:
                _train(game, building)
        if building.state != IDLE and game.time >= building.busy_until:
            grew |= (building.type == CASTLE) | (building.type == TOWER) and building.state <= UPGRADING
            _finish_job(game, side, building)
    side.gold += income
    return grew


@kernel
def _train(game: Record, barracks: Record) -> None:
    for unit_type in range(UNIT_KINDS):
        rules = game.rules.units[unit_type]
        if barracks.level >= rules.level:
            full = game.rules.barracks_capacity * barracks.level * rules.training
            barracks.training[unit_type] = min(barracks.training[unit_type] + barracks.level, full)


@kernel
def _finish_job(game: Record, side: Record, building: Record) -> None:
    if building.state == UPGRADING:
        building.level += 1
        building.health += game.rules.buildings[building.type].health
    elif building.state == REPAIRING:
        building.health = min(building.health + building.mending, full_health(game, building))
    elif building.state == CONSTRUCTING and building.type == CASTLE:
        side.happened |= CASTLE_FINISHED
    building.state = IDLE


@outlined_kernel
def survey(game: Record, board: Record) -> None:
    """Give each cell to the side in whose reach it lies deeper, and note what castles and towers provide."""
    for number in range(2):
        side = game.sides[number]
        for cell in range(board.cell_end):
            game.claim[number, cell] = game.guarded[number, cell] = False
        side.castle_levels = 0
        for slot in range(side.building_count):
            building = side.buildings[slot]
            if building.state != CONSTRUCTING:
                side.castle_levels += building.level if building.type == CASTLE else 0
                _reach_out(game, board, number, building)
    for cell in range(board.cell_end):
        red, green = game.claim[0, cell], game.claim[1, cell]
        game.territory[cell] = (red > green) + 2 * (green > red)


@kernel
def _reach_out(game: Record, board: Record, number: int, building: Record) -> None:
    radius = signed(game.rules.buildings[building.type].territory)
    claims, guarded, distances = game.claim[number], game.guarded[number], board.distance[building.cell]
    if radius:
        beyond = radius + building.level if building.type == CASTLE else radius + 1
        for cell in range(board.cell_end):
            claims[cell] = max(signed(claims[cell]), beyond - signed(distances[cell]))
    if building.type == TOWER:
        tower_range = game.rules.tower_range
        for cell in range(board.cell_end):
            guarded[cell] |= distances[cell] <= tower_range
