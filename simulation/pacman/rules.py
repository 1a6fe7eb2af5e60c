"""The rules: how a game starts, and what one tick does once both sides have chosen."""

import math

import numpy as np

from simulation.chance import seed_stream, uniform
from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman.maze import LEFT, NEUTRAL
from simulation.pacman.state import (
    CHANCE_REVERSAL,
    GHOSTS,
    HUNTER,
    LIFE_GAINED,
    LIFE_LOST,
    NEVER,
    NEW_LEVEL,
    PREY,
)
from simulation.pacman.tables import (
    FAR,
    NO_NODE,
    NO_PILL,
    distance,
    move_of,
    node_of,
    pose_after,
    pose_of,
)

PILL_POINTS, POWER_PILL_POINTS, GHOST_POINTS, SPARE_LIFE_POINTS = 10, 50, 200, 800
LIVES = 3
EXTRA_LIFE_SCORE = 10_000
LEVEL_TICKS = 4_000
REACH = 2
REVERSAL_CHANCE = 0.0015
EDIBLE_TIMES = np.array([200, 179, 161, 145, 131, 118])
LAIR_TIMES = np.array(
    [
        [40, 60, 80, 100],
        [35, 53, 71, 89],
        [32, 48, 64, 80],
        [29, 43, 58, 72],
        [26, 39, 52, 65],
        [23, 35, 47, 59],
    ]
)
_NOBODY_NEAR = FAR * GHOSTS


@outlined_kernel
def start_game(game: Record, mazes: Record, seed: int) -> None:
    seed_stream(game.world_stream, seed, 0)
    seed_stream(game.ghost_stream, seed, 2)
    game.time = game.score = game.level = 0
    game.lives = LIVES
    game.over = game.extra_life_given = False
    game.reversed_at = game.threats_at = game.assured_step = NEVER
    game.next_reversal = _ticks_to_reversal(game)
    _start_level(game, mazes)


@kernel
def step(game: Record, maze: Record) -> bool:
    """Play one tick, with Pac-Man's `choice` and each ghost's `planned_pose`. False calls for `end_level`."""
    game.happened = 0
    _move_pacman(game, maze)
    _eat_pill(game, maze)
    disturbed = game.meal == POWER_PILL_POINTS or game.time == game.next_reversal
    if not (disturbed and _disturb_ghosts(game, maze)):
        _move_ghosts(game)
    if locate_ghosts(game, maze) <= REACH:
        _collide(game, maze)
    _count_down_edible_time(game, maze)
    if game.ghosts_in_lair:
        _count_down_lair_times(game, maze)
    _award_extra_life(game)
    game.time += 1
    return bool(game.time < game.level_end and game.pills_left)


@outlined_kernel
def end_level(game: Record, mazes: Record) -> None:
    if game.time == game.tick_limit:
        game.score += game.lives * SPARE_LIFE_POINTS
        game.over = True
    elif game.pills_left == 0 or game.time - game.level_start == LEVEL_TICKS:
        game.level += 1
        game.happened |= NEW_LEVEL
        _start_level(game, mazes)


@kernel
def is_edible(game: Record, ghost: int) -> bool:
    return bool(game.edible >> ghost & 1)


@kernel
def facing(game: Record) -> int:
    """Standing at a wall, she still faces the way that she was going."""
    return signed(game.stopped_facing if game.move == NEUTRAL else game.move)


@kernel
def resting_ghosts(game: Record) -> int:
    """A bit for each ghost that will not move: edible ones move only on odd times."""
    return signed(0 if game.edible_time & 1 else game.edible)


@outlined_kernel
def _start_level(game: Record, mazes: Record) -> None:
    game.maze = game.level % len(mazes)
    maze = mazes[game.maze]
    game.level_start = game.time
    game.level_end = min(game.time + LEVEL_TICKS, game.tick_limit)
    game.pills_left, game.power_pills_left = maze.all_pills, maze.all_pills - maze.normal_pills
    for pill in range(NO_PILL):
        points = PILL_POINTS if pill < maze.normal_pills else POWER_PILL_POINTS
        game.pill_points[pill] = points if pill < maze.all_pills else 0
    _forget_level(game, maze)
    _reset(game, maze)


@kernel
def _forget_level(game: Record, maze: Record) -> None:
    for kind in range(len(game.nearest_pill)):
        for node in range(maze.node_count):
            game.nearest_pill[kind, node] = NO_PILL
    game.goal = NO_PILL
    game.own_sighting.fill(NEVER)
    game.team_sighting.fill(NEVER)


@kernel
def _reset(game: Record, maze: Record) -> None:
    game.pacman, game.move = maze.pacman_start, LEFT
    game.multiplier = 1
    game.edible = game.edible_time = game.ghosts_in_lair = 0
    for ghost in range(GHOSTS):
        _send_to_lair(game, maze, ghost, LAIR_TIMES[game.level % len(LAIR_TIMES), ghost])
    locate_ghosts(game, maze)


@kernel
def _send_to_lair(game: Record, maze: Record, ghost: int, ticks: int) -> None:
    game.pose[ghost] = pose_of(maze.lair, NEUTRAL)
    game.lair_time[ghost] = ticks
    game.ghosts_in_lair += 1


@kernel
def _move_pacman(game: Record, maze: Record) -> None:
    # She mostly goes straight on, and the processor can assume so before the tree has chosen. The table is
    # a copy, or the compiler would merge this case into the next.
    onto = maze.straight_on[game.pacman, game.move]
    if game.choice == game.move and onto != NO_NODE:
        game.pacman, game.heading = onto, game.move
        return
    move = game.choice
    onto = maze.neighbour[game.pacman, move]
    if onto == NO_NODE:
        move = game.move
        onto = maze.neighbour[game.pacman, move]
    if onto == NO_NODE:
        if move != NEUTRAL:
            game.stopped_facing, game.stopped_at = move, game.time
        move, onto = NEUTRAL, game.pacman
    game.pacman = onto
    game.move = game.heading = move


@kernel
def _eat_pill(game: Record, maze: Record) -> None:
    pill = maze.pill_at[game.pacman]
    points = game.pill_points[pill]
    game.meal = points
    if points:
        game.pill_points[pill] = 0
        game.score += points
        game.pills_left -= 1


@kernel
def _disturb_ghosts(game: Record, maze: Record) -> bool:
    """Apply a power pill or a chance reversal. Says whether any ghost turned round."""
    if game.time == game.next_reversal:
        game.happened |= CHANCE_REVERSAL
        game.next_reversal += 1 + _ticks_to_reversal(game)
    if game.meal == POWER_PILL_POINTS:
        game.power_pills_left -= 1
        _frighten_ghosts(game)
    return bool(game.time - game.level_start > 1 and _reverse_ghosts(game, maze))


@kernel
def _ticks_to_reversal(game: Record) -> int:
    """The geometric wait for an event of REVERSAL_CHANCE a tick, which saves a draw on every tick."""
    return int(math.log(1 - uniform(game.world_stream)) / math.log(1 - REVERSAL_CHANCE))


@kernel
def _frighten_ghosts(game: Record) -> None:
    game.multiplier = 1
    game.edible_time = EDIBLE_TIMES[game.level % len(EDIBLE_TIMES)]
    for ghost in range(GHOSTS):
        game.edible |= (game.lair_time[ghost] == 0) << ghost


@kernel
def _reverse_ghosts(game: Record, maze: Record) -> bool:
    turned = False
    for ghost in range(GHOSTS):
        pose = game.pose[ghost]
        if move_of(pose) != NEUTRAL:
            game.pose[ghost] = pose_after(maze, pose, move_of(pose) ^ 2)
            game.reversed_at = game.time
            turned = True
    return turned


@kernel
def _move_ghosts(game: Record) -> None:
    resting = resting_ghosts(game)
    if not resting:
        for ghost in range(GHOSTS):
            game.pose[ghost] = game.planned_pose[ghost]
        return
    for ghost in range(GHOSTS):
        if not resting >> ghost & 1:
            game.pose[ghost] = game.planned_pose[ghost]


@kernel
def locate_ghosts(game: Record, maze: Record) -> int:
    """Bring `distance` and `nearest` up to date, and return the least distance."""
    pacman = game.pacman
    nearest = _NOBODY_NEAR
    for ghost in range(GHOSTS):
        steps = distance(maze, pacman, node_of(game.pose[ghost]))
        game.distance[ghost] = steps
        nearest = min(nearest, steps * GHOSTS + ghost)
    game.nearest[HUNTER], game.nearest[PREY] = nearest, _NOBODY_NEAR
    if game.edible:
        game.nearest[HUNTER], game.nearest[PREY] = (
            _nearest_of(game, ~signed(game.edible)),
            _nearest_of(game, game.edible),
        )
    return nearest // GHOSTS


@kernel
def _nearest_of(game: Record, ghosts: int) -> int:
    nearest = _NOBODY_NEAR
    for ghost in range(GHOSTS):
        left_out = 1 - (ghosts >> ghost & 1)
        nearest = min(nearest, signed(game.distance[ghost]) * GHOSTS + ghost + left_out * _NOBODY_NEAR)
    return nearest


@kernel
def _collide(game: Record, maze: Record) -> None:
    for ghost in range(GHOSTS):
        if game.distance[ghost] > REACH:
            continue
        if not is_edible(game, ghost):
            _lose_life(game, maze)
            return
        _eat_ghost(game, maze, ghost)
    locate_ghosts(game, maze)


@kernel
def _lose_life(game: Record, maze: Record) -> None:
    game.happened |= LIFE_LOST
    game.lives -= 1
    if game.lives == 0:
        game.over, game.level_end = True, game.time
    else:
        _reset(game, maze)


@kernel
def _eat_ghost(game: Record, maze: Record, ghost: int) -> None:
    game.happened |= 1 << ghost
    game.score += GHOST_POINTS * game.multiplier
    game.multiplier *= 2
    game.edible ^= 1 << ghost
    _send_to_lair(game, maze, ghost, LAIR_TIMES[game.level % len(LAIR_TIMES), 0])


@kernel
def _count_down_edible_time(game: Record, maze: Record) -> None:
    if game.edible and not game.happened & LIFE_LOST:
        game.edible_time -= 1
        if game.edible_time == 0:
            game.edible = 0
            locate_ghosts(game, maze)


@kernel
def _count_down_lair_times(game: Record, maze: Record) -> None:
    for ghost in range(GHOSTS):
        waiting = game.lair_time[ghost]
        game.lair_time[ghost] = max(waiting - 1, 0)
        if waiting == 1:
            game.pose[ghost] = pose_of(maze.ghost_start, NEUTRAL)
            game.ghosts_in_lair -= 1
            locate_ghosts(game, maze)


@kernel
def _award_extra_life(game: Record) -> None:
    if game.score >= EXTRA_LIFE_SCORE and not game.extra_life_given:
        game.extra_life_given = True
        game.lives += 1
        game.happened |= LIFE_GAINED
