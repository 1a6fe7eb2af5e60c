"""What the extended leaves do. None looks ahead by simulating."""

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman.escapes import count_escapes, holds_power_pill
from simulation.pacman.rules import is_edible
from simulation.pacman.state import GHOSTS, HUNTER, MAX_ESCAPES, PREY
from simulation.pacman.steering import CHOSEN, keep_goal, nearest_pill, pills_left
from simulation.pacman.tables import (
    FAR,
    NO_NODE,
    NO_PILL,
    NORMAL_PILL,
    POWER_PILL,
    distance,
    move_of,
    node_of,
)

(
    GHOSTS_WITHIN,
    PREY_WITHIN,
    POWER_PILL_WITHIN,
    CAN_CATCH,
    CORNERED,
    GHOSTS_OUT,
    PILLS_BELOW,
    LEVEL_TIME,
    EAT_PILLS,
    EAT_POWER_PILL,
    HUNT,
    LURE,
    ESCAPE,
) = range(13)
_POSE_BITS = 16  # A move is ranked by one number: its merit, then the pose that it leads to.
_POSE_MASK, _NO_MOVE = (1 << _POSE_BITS) - 1, 1 << 62


@kernel
def run_tactic(game: Record, maze: Record, row: Record) -> bool:
    """What most ticks ask is settled here, without a call."""
    tactic, first, second = signed(row.operands[0]), int(row.args[0]), int(row.args[1])
    if tactic == GHOSTS_WITHIN:
        return _targets(game, HUNTER, _hunters_within(game, first) >= second)
    if tactic < EAT_PILLS:
        return _holds(game, maze, tactic, first)
    if tactic == HUNT and _catchable(game, second) == NO_NODE:
        return False
    return _act(game, maze, tactic, first, second)


@outlined_kernel
def _act(game: Record, maze: Record, action: int, escapes: int, spare: int) -> bool:
    if action == ESCAPE:
        return _escape(game, maze)
    kind, pill = NORMAL_PILL if action == EAT_PILLS else POWER_PILL, NO_PILL
    if action == HUNT:
        goal = _catchable(game, spare)
    elif pills_left(game, kind):
        pill = nearest_pill(game, maze, kind)
        goal = signed(maze.pill_node[pill])
    else:
        return False
    # She takes the move that leads nearest to the goal, of those with enough escapes.
    rank = _next_move(game, maze, goal, signed(-1))
    keep_goal(game, kind, pill, node_of(rank & _POSE_MASK))
    while rank != _NO_MOVE:
        pose = rank & _POSE_MASK
        allowed = action == EAT_POWER_PILL or not holds_power_pill(game, maze, node_of(pose))
        if allowed and count_escapes(game, maze, pose, escapes) >= escapes:
            return _choose(game, pose)
        rank = _next_move(game, maze, goal, rank)
    return False


@outlined_kernel
def _holds(game: Record, maze: Record, condition: int, first: int) -> bool:
    if condition == PREY_WITHIN:
        return _targets(game, PREY, game.nearest[PREY] < first * GHOSTS)
    if condition == CAN_CATCH:
        return _targets(game, PREY, _catchable(game, first) != NO_NODE)
    if condition == POWER_PILL_WITHIN:
        if not game.power_pills_left:
            return False
        return distance(maze, game.pacman, maze.pill_node[nearest_pill(game, maze, POWER_PILL)]) < first
    if condition == CORNERED:
        return not _has_way_out(game, maze, first)
    if condition == GHOSTS_OUT:
        return bool(_hunters_within(game, FAR) >= first)
    if condition == PILLS_BELOW:
        return bool(game.pills_left < first)
    return bool(game.time - game.level_start >= first)


@kernel
def _targets(game: Record, which: int, found: bool) -> bool:
    if found:
        game.target = which
    return found


@kernel
def _hunters_within(game: Record, steps: int) -> int:
    count = 0
    for ghost in range(GHOSTS):
        count += (game.distance[ghost] < steps) & (not is_edible(game, ghost))
    return count


@kernel
def _catchable(game: Record, spare: int) -> int:
    """The node of the nearest edible ghost, if she can get there with `spare` ticks of edible time left."""
    nearest = signed(game.nearest[PREY])
    return node_of(game.pose[nearest % GHOSTS]) if nearest // GHOSTS + spare < game.edible_time else NO_NODE


@kernel
def _next_move(game: Record, maze: Record, goal: int, tried: int) -> int:
    """The rank of the move that leads nearest to `goal`, of those that rank after `tried`."""
    best = _NO_MOVE
    for index in range(4):
        pose = signed(maze.exits[game.pacman, index])
        if index >= 2 and pose == NO_NODE:
            break
        rank = (distance(maze, node_of(pose), goal) * 4 + index) << _POSE_BITS | pose
        best = min(best, rank if rank > tried else best)
    return best


@kernel
def _has_way_out(game: Record, maze: Record, escapes: int) -> bool:
    for index in range(4):
        pose = signed(maze.exits[game.pacman, index])
        if pose != NO_NODE and count_escapes(game, maze, pose, escapes) >= escapes:
            return True
    return False


@kernel
def _escape(game: Record, maze: Record) -> bool:
    """Take the move with the most escapes; of equals, the one farthest from the nearest inedible ghost."""
    hunter = node_of(game.pose[signed(game.nearest[HUNTER]) % GHOSTS])
    best = 0
    for index in range(4):
        pose = signed(maze.exits[game.pacman, index])
        if pose != NO_NODE:
            merit = count_escapes(game, maze, pose, signed(MAX_ESCAPES)) * 2 * FAR + distance(
                maze, node_of(pose), hunter
            )
            best = max(best, merit << _POSE_BITS | pose)
    return _choose(game, best & _POSE_MASK)


@kernel
def _choose(game: Record, pose: int) -> bool:
    game.intent = CHOSEN + move_of(pose)
    return True
