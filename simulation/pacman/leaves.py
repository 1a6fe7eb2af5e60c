"""The paper's 23 conditions and actions."""

from simulation.jit import Record, kernel, signed
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import EDIBLE_TIMES, GHOST_POINTS, is_edible
from simulation.pacman.sensors import SENSORS, sense
from simulation.pacman.settings import PacManSettings
from simulation.pacman.state import GHOSTS, NO_GHOST
from simulation.pacman.tables import (
    ANY_PILL,
    AWAY,
    BY_PATH,
    NO_PILL,
    NORMAL_PILL,
    POWER_PILL,
    RANKS_PER_BLOCK,
    TOWARDS,
    best_move,
    node_of,
)
from simulation.trees import Key, NodeKind, Vocabulary
from simulation.trees.kernel import SUCCESS, Memory, status_of

_GHOST_CLOSE, _MOVE_TO_PILL, _MOVE_BY_GHOST, _EDIBLE_TIME, _GHOST_SCORE, _SENSE = range(6)


def paper_vocabulary(settings: PacManSettings) -> Vocabulary:
    return Vocabulary([*_closeness(settings), *_edible_times(settings), *_ghost_scores(), *_moves()], _keys())


def _keys() -> list[Key]:
    return [
        Key(name, "int", help, opcode=_SENSE, operands=(n,)) for n, (name, help) in enumerate(SENSORS.items())
    ]


def _closeness(settings: PacManSettings) -> list[NodeKind]:
    suffixes = ("VLow", "Low", "Med", "High", "VHigh", "Long")
    limits = {suffix: getattr(settings, f"close_{suffix.lower()}") for suffix in suffixes}
    return [
        NodeKind(
            f"is{state}GhostClose{suffix}",
            "condition",
            f"The nearest {state.lower()} ghost is fewer than {limit} steps away. It becomes the target.",
            _GHOST_CLOSE,
            (edible, limit * GHOSTS),
        )
        for edible, state in enumerate(("Inedible", "Edible"))
        for suffix, limit in limits.items()
    ]


def _edible_times(settings: PacManSettings) -> list[NodeKind]:
    low, med = settings.edible_time_low, settings.edible_time_med
    spans = {"Low": (1, low), "Med": (low + 1, med), "High": (med + 1, int(EDIBLE_TIMES.max()))}
    return [
        NodeKind(
            f"isTargetGhostEdibleTime{suffix}",
            "condition",
            f"The target stays edible for {span[0]} to {span[1]} more ticks.",
            _EDIBLE_TIME,
            span,
        )
        for suffix, span in spans.items()
    ]


def _ghost_scores() -> list[NodeKind]:
    return [
        NodeKind(
            f"isGhostScore{suffix}",
            "condition",
            f"The next ghost is worth {points}.",
            _GHOST_SCORE,
            (points,),
        )
        for suffix, points in (("High", 400), ("VHigh", 800), ("Max", 1600))
    ]


def _moves() -> list[NodeKind]:
    def move(name: str, way: str, opcode: int, operand: int, *, never_fails: bool = False) -> NodeKind:
        return NodeKind(name, "action", f"Head {way}.", opcode, (operand,), never_fails)

    return [
        move(
            "moveToEatAnyPill",
            "for the nearest pill of either kind",
            _MOVE_TO_PILL,
            ANY_PILL,
            never_fails=True,
        ),
        move(
            "moveToEatNormalPill", "for the nearest normal pill, if one is left", _MOVE_TO_PILL, NORMAL_PILL
        ),
        move("moveToEatPowerPill", "for the nearest power pill, if one is left", _MOVE_TO_PILL, POWER_PILL),
        move("moveAwayFromGhost", "away from the target, if there is one", _MOVE_BY_GHOST, AWAY),
        move("moveTowardsGhost", "for the target, if there is one", _MOVE_BY_GHOST, TOWARDS),
    ]


@kernel
def run_leaf(world: tuple[Record, Record], row: Record, memory: Memory) -> int:
    game, maze = world
    first = row.operands[0]
    if row.opcode == _GHOST_CLOSE:
        return status_of(_target_ghost(game, game.nearest[first & 1], row.operands[1]))
    if row.opcode == _MOVE_TO_PILL:
        return status_of(_move_to_pill(game, maze, first & 3))
    if row.opcode == _MOVE_BY_GHOST:
        return status_of(_move_by_ghost(game, maze, first))
    if row.opcode == _EDIBLE_TIME:
        return status_of(is_edible(game, game.target) and first <= game.edible_time <= row.operands[1])
    if row.opcode == _GHOST_SCORE:
        return status_of(GHOST_POINTS * game.multiplier == first)
    memory[row.slot] = sense(game, first)
    return SUCCESS


@kernel
def _target_ghost(game: Record, nearest: int, limit: int) -> bool:
    if nearest >= limit:
        return False
    game.target = nearest & 3
    return True


@kernel
def _move_by_ghost(game: Record, maze: Record, way: int) -> bool:
    if game.target == NO_GHOST:
        return False
    game.choice = best_move(maze, game.pacman, NEUTRAL, node_of(game.pose[game.target]), way, BY_PATH)
    return True


@kernel
def _move_to_pill(game: Record, maze: Record, kind: int) -> bool:
    here = game.pacman
    pill = game.goal[kind]
    if game.goal_from[kind] != here or not game.pill_points[pill]:
        pill = _find_nearest_pill(game, maze, kind)
        if pill == NO_PILL:
            return False
    move = maze.towards_pill[pill, here]
    game.choice = move
    # A step towards the nearest pill leaves it the nearest.
    game.goal[kind], game.goal_from[kind] = pill, maze.neighbour[here, move]
    return True


@kernel
def _find_nearest_pill(game: Record, maze: Record, kind: int) -> int:
    here = game.pacman
    if game.pill_points[game.nearest_pill[kind, here]]:
        return signed(game.nearest_pill[kind, here])
    for block in range(maze.ranked_pills.shape[1]):
        for rank in range(RANKS_PER_BLOCK):
            pill = maze.ranked_pills[kind, block, here, rank]
            if pill == NO_PILL or game.pill_points[pill]:
                game.nearest_pill[kind, here] = pill
                return signed(pill)
    return NO_PILL
