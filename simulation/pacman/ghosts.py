"""The ghost teams."""

from simulation.chance import below, uniform
from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import is_edible, resting_ghosts
from simulation.pacman.state import GHOSTS, NEVER
from simulation.pacman.tables import (
    IN_SIGHT,
    MUST_CHOOSE,
    distance,
    is_option,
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
_MEMORY_TICKS = 50
_MESSAGE_TICKS = 3
_SIGHTING_SHIFT = 16  # A sighting is time << 16 | node, so that the newer of two is the greater.
_BY_PATH, _BY_EUCLID, _BY_MANHATTAN = range(3)  # In the legacy team, also Blinky, Pinky and Inky.
_TOWARDS, _AWAY = 1, -1


@kernel
def plan_ghosts(game: Record, maze: Record) -> None:
    """Set each ghost's `planned_pose`."""
    if game.team == COMMUNICATING:
        _watch(game)
    for ghost in range(GHOSTS):
        onward = maze.onward[game.pose[ghost]]
        game.planned_pose[ghost] = _decide(game, maze, ghost) if onward == MUST_CHOOSE else onward


@outlined_kernel
def _decide(game: Record, maze: Record, ghost: int) -> int:
    pose = game.pose[ghost]
    resting = resting_ghosts(game) >> ghost & 1
    # A second power pill can wake a resting ghost, but turns it round unless it is fresh from the lair.
    if resting and move_of(pose) != NEUTRAL:
        return signed(pose)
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
    measure = ghost if game.team == LEGACY else _BY_PATH
    return _best_option(maze, pose, game.pacman, _TOWARDS, measure)


@kernel
def _starter_choice(game: Record, maze: Record, ghost: int, pose: int) -> int:
    flees = is_edible(game, ghost) or _near_power_pill(game, maze)
    if flees or uniform(game.ghost_stream) < _ATTACK_CHANCE:
        return _best_option(maze, pose, game.pacman, _AWAY if flees else _TOWARDS, _BY_PATH)
    return _any_option(game, maze, pose)


@kernel
def _near_power_pill(game: Record, maze: Record) -> bool:
    near = False
    for pill in range(maze.normal_pills, maze.all_pills):
        near |= _is_threat(game, maze, pill, game.pacman)
    return near


@kernel
def _is_threat(game: Record, maze: Record, pill: int, node: int) -> bool:
    return bool(
        (game.pill_points[pill] != 0) & (distance(maze, maze.pill_node[pill], node) < _NEAR_POWER_PILL)
    )


@kernel
def _watch(game: Record) -> None:
    latest = game.team_sighting[game.time - 1 & 3]
    if (game.bearing[0] | game.bearing[1] | game.bearing[2] | game.bearing[3]) & IN_SIGHT:
        latest = game.time << _SIGHTING_SHIFT | game.pacman
        for ghost in range(GHOSTS):
            game.own_sighting[ghost] = latest if game.bearing[ghost] & IN_SIGHT else game.own_sighting[ghost]
    game.team_sighting[game.time & 3] = latest


@kernel
def _communicating_choice(game: Record, maze: Record, ghost: int, pose: int) -> int:
    sighting = max(game.own_sighting[ghost], game.team_sighting[game.time - _MESSAGE_TICKS & 3])
    if sighting == NEVER or game.time - (sighting >> _SIGHTING_SHIFT) >= _MEMORY_TICKS:
        return _any_option(game, maze, pose)
    seen_at = sighting & (1 << _SIGHTING_SHIFT) - 1
    if is_edible(game, ghost) or _is_wary(game, maze, node_of(pose), seen_at):
        # With no weight on distance, the best option is the first.
        return _best_option(maze, pose, seen_at, _AWAY if game.bearing[ghost] & IN_SIGHT else 0, _BY_PATH)
    if uniform(game.ghost_stream) < _ATTACK_CHANCE:
        return _best_option(maze, pose, seen_at, _TOWARDS, _BY_PATH)
    return NEUTRAL


@kernel
def _is_wary(game: Record, maze: Record, node: int, seen_at: int) -> bool:
    for pill in range(maze.normal_pills, maze.all_pills):
        if not maze.bearing[maze.pill_node[pill], node] & IN_SIGHT:
            return False
        if _is_threat(game, maze, pill, seen_at):
            return True
    return False


@kernel
def _best_option(maze: Record, pose: int, target: int, sign: int, measure: int) -> int:
    """The first option whose next node has the least signed distance from `target`."""
    best = 1 << 62
    for move in range(4):
        allowed = is_option(maze, pose, move)
        onto = maze.neighbour[node_of(pose), move] if allowed else node_of(pose)
        rank = sign * _measured(maze, onto, target, measure) * 4 + move
        best = min(best, rank if allowed else best)
    return best & 3


@kernel
def _measured(maze: Record, node: int, target: int, measure: int) -> int:
    if measure == _BY_PATH:
        return distance(maze, target, node)
    across, down = abs(maze.x[node] - maze.x[target]), abs(maze.y[node] - maze.y[target])
    return signed(across * across + down * down if measure == _BY_EUCLID else across + down)


@kernel
def _any_option(game: Record, maze: Record, pose: int) -> int:
    options = count = 0  # Two bits an option.
    for move in range(4):
        allowed = is_option(maze, pose, move)
        options = options << 2 | move if allowed else options
        count += allowed
    return options >> 2 * below(game.ghost_stream, count) & 3
