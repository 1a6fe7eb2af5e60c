"""Shortest paths round disabled cells and enemies."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, kernel, outlined_kernel, signed
from simulation.rts.kernels.entities import enemy_of, holds
from simulation.rts.kernels.state import DIRECTIONS, FAR, NOWHERE, PATH_STEPS

Distances = NDArray[np.uint8]


@outlined_kernel
def plan_path(game: Record, board: Record, side: Record, unit: Record) -> None:
    """The shortest way round the enemy to the unit's destination, or straight through if there is none."""
    # Most orders need no search: some shortest path of the empty map is clear.
    for attempt in range(3):
        if attempt == 1:
            _search_round_enemies(game, board, side, signed(unit.destination))
        distances = game.detour[:] if attempt == 1 else board.distance[unit.destination]
        if _follow(game, board, side, unit, distances, attempt < 2):
            return


@kernel
def _follow(
    game: Record, board: Record, side: Record, unit: Record, distances: Distances, avoiding: bool
) -> bool:
    """Walk down `distances` to the destination, noting the first steps. False if the way is barred."""
    enemy = enemy_of(game, side)
    unit.path_at = unit.path_length = 0
    cell = signed(unit.cell)
    while cell != unit.destination:
        here, cell = cell, NOWHERE
        for direction in range(DIRECTIONS):
            there = signed(board.neighbours[side.number, here, direction])
            barred = avoiding and there != unit.destination and holds(game, enemy, there)
            if distances[there] < distances[here] and not barred:
                cell = there
                break
        if cell == NOWHERE:
            return False
        if unit.path_length < PATH_STEPS:
            unit.path[unit.path_length] = cell
            unit.path_length += 1
    return True


@kernel
def _search_round_enemies(game: Record, board: Record, side: Record, goal: int) -> None:
    """Fill `detour` with each cell's distance from `goal` by cells free of the enemy."""
    enemy = enemy_of(game, side)
    for cell in range(board.cell_end):
        game.detour[cell] = FAR
    game.detour[goal], game.queue[0] = 0, goal
    taken, queued = 0, 1
    while taken < queued:
        here = game.queue[taken]
        taken += 1
        onward = signed(game.detour[here]) + 1
        for direction in range(DIRECTIONS):
            there = signed(board.neighbours[0, here, direction])
            if onward < game.detour[there] and not holds(game, enemy, there):
                game.detour[there], game.queue[queued] = onward, there
                queued += 1


@kernel
def step_towards(board: Record, side: Record, cell: int, goal: int) -> int:
    """The first step of a shortest path on the empty map."""
    for direction in range(DIRECTIONS):
        there = signed(board.neighbours[side.number, cell, direction])
        if board.distance[goal, there] < board.distance[goal, cell]:
            return there
    return signed(cell)
