"""The leaf function, and asking a tree what it does in a round."""

from simulation.jit import Record, generic_kernel, kernel, outlined_kernel, signed
from simulation.rts.kernels.blackboard import (
    BUILDINGS_WANTED,
    LAST_ACTION,
    LAST_ACTION_AT,
    NEXT_LOOK,
    delay_manager,
    game_query,
    strategy_info,
)
from simulation.rts.kernels.economy_services import (
    repair_service,
    settle_service,
    spawn_service,
    upgrade_service,
)
from simulation.rts.kernels.entities import fits
from simulation.rts.kernels.move_services import (
    attack_building_service,
    attack_unit_service,
    defence_service,
    fidget_service,
    free_hex_service,
    merge_service,
    return_service,
    split_service,
)
from simulation.rts.kernels.state import ANY_TYPE, BUILDING_KINDS, NO_ACTION, UNIT_KINDS, WHOLE
from simulation.trees.kernel import BEGIN, FAILURE, FIRST_ROW, SUCCESS, Code, Memory, status_of, tick

(
    DELAY_MANAGER,
    GAME_QUERY,
    STRATEGY_INFO,
    ISSUE,
    UPGRADE_SERVICE,
    SPAWN_SERVICE,
    REPAIR_SERVICE,
    FREE_HEX_SERVICE,
    SETTLE_SERVICE,
    ATTACK_UNIT_SERVICE,
    ATTACK_BUILDING_SERVICE,
    DEFENCE_SERVICE,
    RETURN_SERVICE,
    SPLIT_SERVICE,
    MERGE_SERVICE,
    FIDGET_SERVICE,
) = range(16)
_QUARTER = WHOLE // 4

World = tuple[Record, Record, Record]
"""The game, its board and the tree's side."""


@outlined_kernel
def ask_tree(game: Record, board: Record, side: Record, code: Code, memory: Memory) -> None:
    """Tick the tree, which leaves any action in its mind's `issued`."""
    mind = game.minds[side.number]
    mind.draft.action, mind.attackers, mind.defenders = NO_ACTION, 0, 0
    if game.time < memory[NEXT_LOOK] and not memory[LAST_ACTION] and _opens_with_delay(code):
        # This tick halts whatever was running. Until the delay is over, further ones would do nothing.
        mind.ready_at = int(memory[NEXT_LOOK])
    tick(code, memory, _run_leaf, (game, board, side), game.time)


@kernel
def _opens_with_delay(code: Code) -> bool:
    row = code[FIRST_ROW]
    if row.opcode == BEGIN:
        row = code[row.next[SUCCESS]]
    return bool(row.opcode == DELAY_MANAGER and row.next[FAILURE] == FAILURE)


@kernel
def _run_leaf(world: World, row: Record, memory: Memory) -> int:
    game, board, side = world
    succeeded = True
    if row.opcode == DELAY_MANAGER:
        succeeded = delay_manager(game, side, row, memory)
    elif row.opcode == GAME_QUERY:
        game_query(game, side, memory)
    elif row.opcode == STRATEGY_INFO:
        strategy_info(game, side, row, memory)
    elif row.opcode == ISSUE:
        succeeded = _issue(game, side, row.operands[0], memory)
    elif row.opcode == SETTLE_SERVICE:
        succeeded = _settle(game, board, side, row, memory)
    elif row.opcode == SPAWN_SERVICE:
        succeeded = _spawn(game, board, side, row)
    else:
        succeeded = _serve(game, board, side, row)
    return status_of(succeeded)


@kernel
def _issue(game: Record, side: Record, action: int, memory: Memory) -> bool:
    mind = game.minds[side.number]
    if mind.draft.action != action or mind.issued.action != NO_ACTION:
        return False
    mind.issued = mind.draft
    memory[LAST_ACTION], memory[LAST_ACTION_AT] = action + 1, game.time
    return True


@kernel
def _type_of(choice: float) -> int:
    """A choice of types starts with `any`."""
    return int(choice) + ANY_TYPE


@generic_kernel
def _settle(game: Record, board: Record, side: Record, row: Record, memory: Memory) -> bool:
    for building_type in range(BUILDING_KINDS):
        wanted = fits(_type_of(row.args[0]), building_type) and memory[BUILDINGS_WANTED + building_type]
        if wanted and settle_service(game, board, side, building_type, int(row.args[1])):
            return True
    return False


@generic_kernel
def _spawn(game: Record, board: Record, side: Record, row: Record) -> bool:
    for unit_type in range(UNIT_KINDS - 1, -1, -1):
        named = fits(_type_of(row.args[0]), unit_type)
        if named and spawn_service(game, board, side, unit_type, int(row.args[1]), row.args[2]):
            return True
    return False


@generic_kernel
def _serve(game: Record, board: Record, side: Record, row: Record) -> bool:
    first, second, third = signed(row.args[0]), signed(row.args[1]), signed(row.args[2])
    if row.opcode == UPGRADE_SERVICE:
        return upgrade_service(game, board, side, first + ANY_TYPE, second)
    if row.opcode == REPAIR_SERVICE:
        return repair_service(game, board, side, row.args[0])
    if row.opcode == FREE_HEX_SERVICE:
        return free_hex_service(game, board, side)
    if row.opcode == FIDGET_SERVICE:
        return fidget_service(game, board, side)
    if row.opcode == ATTACK_UNIT_SERVICE:
        return attack_unit_service(game, board, side, first)
    if row.opcode == ATTACK_BUILDING_SERVICE:
        return attack_building_service(game, board, side, first, second, third + ANY_TYPE)
    if row.opcode == DEFENCE_SERVICE:
        return defence_service(game, board, side, first, second)
    if row.opcode == RETURN_SERVICE:
        return return_service(game, board, side, first)
    if row.opcode == SPLIT_SERVICE:
        return split_service(game, board, side, first, (second + 1) * _QUARTER, third)
    return merge_service(game, board, side, first, second, third)
