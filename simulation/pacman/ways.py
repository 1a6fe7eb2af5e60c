"""What lies down each way from Pac-Man, as a figure of about 0 to 1 that a habit gives a weight."""

import math

import numpy as np

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.pacman.escapes import count_escapes
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.rules import facing, is_edible
from simulation.pacman.state import GHOSTS, HUNTER
from simulation.pacman.steering import nearest_pill
from simulation.pacman.tables import (
    ANY_PILL,
    FAR,
    MUST_CHOOSE,
    NORMAL_PILL,
    distance,
    move_of,
    node_of,
)

(
    KEEP_ON,
    NOT_BACK,
    PILL_AHEAD,
    NEAREST_PILL,
    LEFTOVERS,
    GHOSTS_NEAR,
    ONCOMING,
    CUT_OFF,
    CHASE,
    SAVE_POWER_PILL,
    USE_POWER_PILL,
) = range(11)
_NEXT_PILL = 5  # Pills of one row lie four steps apart.
_POWER_PILL_RANGE = 40


@outlined_kernel
def figure_of(game: Record, maze: Record, habit: int, pose: int, first: float, second: float) -> float:
    """For the way that leads to `pose`. The last two are the habit's arguments after its weight."""
    if habit == KEEP_ON:
        return 1.0 if move_of(pose) == facing(game) else 0.0
    if habit == NOT_BACK:
        return -1.0 if move_of(pose) == facing(game) ^ 2 else 0.0
    if habit == PILL_AHEAD:
        return _nearness(_steps_to_pill(game, maze, pose, signed(0), _wanted_pills(game, maze)), first)
    if habit == NEAREST_PILL:
        kind = NORMAL_PILL if _wanted_pills(game, maze) == maze.normal_pills else ANY_PILL
        pill = maze.pill_node[nearest_pill(game, maze, kind)]
        return 1.0 if _leads_to(game, maze, pose, pill) else 0.0
    if habit == LEFTOVERS:
        return 1.0 if _holds_leftovers(game, maze, pose) else 0.0
    if habit == CUT_OFF:
        return count_escapes(game, maze, pose, int(first)) / first - 1
    if habit == CHASE:
        return _ghosts_along(game, maze, pose, habit, first) if game.edible_time > second else 0.0
    if habit < CHASE:
        return -_ghosts_along(game, maze, pose, habit, first)
    if habit == SAVE_POWER_PILL:
        return -_power_pill_along(game, maze, pose, first)
    danger = _nearness(signed(game.nearest[HUNTER]) // GHOSTS, first)
    return danger * _power_pill_along(game, maze, pose, _POWER_PILL_RANGE)


@kernel
def _nearness(steps: int, reach: float) -> float:
    return math.exp(-steps / reach) if steps < FAR else 0.0


@kernel
def _leads_to(game: Record, maze: Record, pose: int, node: int) -> bool:
    return distance(maze, node_of(pose), node) < distance(maze, game.pacman, node)


@kernel
def _wanted_pills(game: Record, maze: Record) -> int:
    """The pills below this number are the normal ones or, when those are gone, all."""
    return signed(maze.normal_pills if game.pills_left > game.power_pills_left else maze.all_pills)


@outlined_kernel
def _steps_to_pill(game: Record, maze: Record, pose: int, first: int, stop: int) -> int:
    """To the nearest of a range of pills: along the corridor, and then on from the junction at its end."""
    for steps in range(1, signed(maze.node_count)):
        pill = maze.pill_at[node_of(pose)]
        if game.pill_points[pill] and first <= pill < stop:
            return steps
        if maze.onward[pose] == MUST_CHOOSE:
            return steps + _steps_beyond(game, maze, pose, first, stop)
        pose = signed(maze.onward[pose])
    return FAR


@kernel
def _steps_beyond(game: Record, maze: Record, pose: int, first: int, stop: int) -> int:
    steps, least = maze.pill_steps[maze.leg[pose].arrival], np.uint16(FAR)
    for pill in range(np.uint32(first), np.uint32(stop)):  # In narrow numbers, so that many go at once.
        least = min(least, np.uint16(steps[pill] | (game.pill_points[pill] == 0) * 0xFFFF))
    return signed(least)


@kernel
def _holds_leftovers(game: Record, maze: Record, pose: int) -> bool:
    """Whether the corridor has pills, which no others follow at its end."""
    found, wanted = False, _wanted_pills(game, maze)
    for _ in range(maze.node_count):
        pill = maze.pill_at[node_of(pose)]
        found |= bool(game.pill_points[pill] and pill < wanted)
        if maze.onward[pose] == MUST_CHOOSE:
            return found and not _pill_follows(game, maze, pose, wanted)
        pose = signed(maze.onward[pose])
    return found


@kernel
def _pill_follows(game: Record, maze: Record, pose: int, wanted: int) -> bool:
    steps, follows = maze.pill_steps[maze.leg[pose].arrival], False
    for pill in range(np.uint32(wanted)):
        follows |= (game.pill_points[pill] != 0) & (steps[pill] != 0) & (steps[pill] <= _NEXT_PILL)
    return follows


@kernel
def _ghosts_along(game: Record, maze: Record, pose: int, habit: int, reach: float) -> float:
    total = 0.0
    for ghost in range(GHOSTS):
        there, steps = signed(game.pose[ghost]), signed(game.distance[ghost])
        counts = is_edible(game, ghost) == (habit == CHASE) and steps < FAR
        that_way = counts and distance(maze, node_of(pose), node_of(there)) < steps
        if that_way and (habit != ONCOMING or _is_coming(game, maze, there, steps)):
            total += _nearness(steps, reach)
    return total


@kernel
def _is_coming(game: Record, maze: Record, pose: int, steps: int) -> bool:
    if move_of(pose) == NEUTRAL:
        return True
    return distance(maze, game.pacman, maze.neighbour[node_of(pose), move_of(pose) ^ 2]) > steps


@kernel
def _power_pill_along(game: Record, maze: Record, pose: int, reach: float) -> float:
    return _nearness(
        _steps_to_pill(game, maze, pose, signed(maze.normal_pills), signed(maze.all_pills)), reach
    )
