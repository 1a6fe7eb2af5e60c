"""The ghost teams."""

from simulation.chance import below, uniform
from simulation.jit import Record, kernel, signed
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import is_edible, resting_ghosts
from simulation.pacman.state import GHOSTS, NEVER
from simulation.pacman.tables import (
    AWAY,
    BY_PATH,
    MUST_CHOOSE,
    NO_NODE,
    TOWARDS,
    best_move,
    distance,
    in_sight,
    move_of,
    node_of,
    pose_after,
)

TEAMS = {
    "communicating": "The paper's ghosts. They see only along corridors, and tell each other where she was.",
    "starter": "Chase her nine times in ten, and flee when edible or when she is near a power pill.",
    "legacy": "Three chase her, each by another measure of distance, and one wanders. They never flee.",
    "aggressive": "Always take the shortest path to her, even when edible.",
    "random": "Wander.",
}
COMMUNICATING, STARTER, LEGACY, AGGRESSIVE, RANDOM, SCRIPTED = range(len(TEAMS) + 1)

_SUE = 3
_ATTACK_CHANCE = 0.9
_NEAR_POWER_PILL = 15
MEMORY_TICKS = 50
_MESSAGE_TICKS = 3
_SIGHTING_SHIFT = 16  # A sighting is time << 16 | node, so that the newer of two is the greater.
_LOWEST_BIT = 0b00_01_00_10_00_01_00_11_00_01_00_10_00_01_00_00  # Its position, for each four-bit number.


@kernel
def plan_ghosts(game: Record, maze: Record) -> None:
    """Set each ghost's `planned_pose`."""
    if game.team == COMMUNICATING:
        watch(game, maze)
    combined = 0
    for ghost in range(GHOSTS):
        onward = signed(maze.onward[game.pose[ghost]])
        game.planned_pose[ghost] = onward
        combined |= onward
    if combined & MUST_CHOOSE:
        _let_ghosts_choose(game, maze)


@kernel
def _let_ghosts_choose(game: Record, maze: Record) -> None:
    choosing = 0
    for ghost in range(GHOSTS):
        choosing |= signed(game.planned_pose[ghost]) // MUST_CHOOSE << ghost
    while choosing:
        ghost = _LOWEST_BIT >> 2 * choosing & 3
        choosing &= choosing - 1
        game.planned_pose[ghost] = _decide(game, maze, ghost)


@kernel
def _decide(game: Record, maze: Record, ghost: int) -> int:
    pose = signed(game.pose[ghost])
    resting = resting_ghosts(game) >> ghost & 1
    # A second power pill can wake a resting ghost, but turns it round unless it is fresh from the lair.
    if resting and move_of(pose) != NEUTRAL:
        return pose
    move = NEUTRAL if resting and game.team != SCRIPTED else _team_choice(game, maze, ghost, pose)
    if not is_option(maze, pose, move):
        move = move_of(pose) if is_option(maze, pose, move_of(pose)) else _any_option(game, maze, pose)
    game.ghost_choice[ghost] = move
    return pose_after(maze, pose, move)


@kernel
def _team_choice(game: Record, maze: Record, ghost: int, pose: int) -> int:
    if game.team == STARTER:
        return _starter_choice(game, maze, ghost, pose)
    if game.team == COMMUNICATING:
        return _communicating_choice(game, maze, ghost, pose)
    if game.team == SCRIPTED:
        return signed(game.orders[ghost])
    if game.team == RANDOM or (game.team == LEGACY and ghost == _SUE):
        return below(game.ghost_stream, NEUTRAL + 1)
    measure = ghost if game.team == LEGACY else BY_PATH  # The measures are in the ghosts' order.
    return best_option(maze, pose, game.pacman, TOWARDS, measure)


@kernel
def _starter_choice(game: Record, maze: Record, ghost: int, pose: int) -> int:
    flees = is_edible(game, ghost) or _near_power_pill(game, maze)
    if flees or uniform(game.ghost_stream) < _ATTACK_CHANCE:
        return best_option(maze, pose, game.pacman, AWAY if flees else TOWARDS, BY_PATH)
    return _any_option(game, maze, pose)


@kernel
def _near_power_pill(game: Record, maze: Record) -> bool:
    near = False
    for pill in range(maze.normal_pills, maze.all_pills):
        near |= _is_threat(game, maze, pill, game.pacman)
    return near


@kernel
def _is_threat(game: Record, maze: Record, pill: int, node: int) -> bool:
    near = distance(maze, node, maze.pill_node[pill]) < _NEAR_POWER_PILL
    return bool(near & (game.pill_points[pill] != 0))


@kernel
def watch(game: Record, maze: Record) -> None:
    latest = game.team_sighting[game.time - 1 & 3]
    seers = 0
    for ghost in range(GHOSTS):
        seers |= _sees_her(game, maze, ghost) << ghost
    if seers:
        latest = game.time << _SIGHTING_SHIFT | game.pacman
        for ghost in range(GHOSTS):
            game.own_sighting[ghost] = max(game.own_sighting[ghost], latest | (seers >> ghost & 1) - 1)
    game.team_sighting[game.time & 3] = latest


@kernel
def _sees_her(game: Record, maze: Record, ghost: int) -> int:
    return in_sight(maze, game.pacman, node_of(game.pose[ghost]), signed(game.distance[ghost]))


@kernel
def last_seen(game: Record, ghost: int) -> int:
    """Her node, as far as this ghost has seen or been told of late. Otherwise NO_NODE."""
    sighting = max(game.own_sighting[ghost], game.team_sighting[game.time - _MESSAGE_TICKS & 3])
    if sighting == NEVER or game.time - (sighting >> _SIGHTING_SHIFT) >= MEMORY_TICKS:
        return NO_NODE
    return signed(sighting & (1 << _SIGHTING_SHIFT) - 1)


@kernel
def _communicating_choice(game: Record, maze: Record, ghost: int, pose: int) -> int:
    seen_at = last_seen(game, ghost)
    if seen_at == NO_NODE:
        return _any_option(game, maze, pose)
    if is_edible(game, ghost) or _is_wary(game, maze, node_of(pose), seen_at):
        sense = AWAY * _sees_her(game, maze, ghost)  # With no sense, the first option wins.
    elif uniform(game.ghost_stream) < _ATTACK_CHANCE:
        sense = TOWARDS
    else:
        return NEUTRAL
    return best_option(maze, pose, seen_at, sense, BY_PATH)


@kernel
def _is_wary(game: Record, maze: Record, node: int, seen_at: int) -> bool:
    for pill in range(maze.normal_pills, maze.all_pills):
        there = maze.pill_node[pill]
        if not in_sight(maze, there, node, distance(maze, there, node)):
            return False
        if _is_threat(game, maze, pill, seen_at):
            return True
    return False


@kernel
def is_option(maze: Record, pose: int, move: int) -> bool:
    """Whether a ghost may take `move`: it is open, and not backwards."""
    return bool((maze.neighbour[node_of(pose), move] != NO_NODE) & (move ^ 2 != move_of(pose)))


@kernel
def best_option(maze: Record, pose: int, target: int, sense: int, measure: int) -> int:
    return best_move(maze, node_of(pose), move_of(pose) ^ 2, target, sense, measure)


@kernel
def _any_option(game: Record, maze: Record, pose: int) -> int:
    options = count = 0  # Two bits an option.
    for move in range(4):
        allowed = is_option(maze, pose, move)
        options = options << 2 * allowed | move * allowed
        count += allowed
    return options >> 2 * below(game.ghost_stream, count) & 3
