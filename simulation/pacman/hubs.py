"""Working out a maze's tables of hubs, for `escapes.py`."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record
from simulation.pacman.maze import CLOSED, Maze
from simulation.pacman.tables import FAR, FROM_LAIR, POSE_SHIFT


def fill_hubs(tables: Record, maze: Maze, distances: NDArray[np.int16]) -> None:
    hubs = maze.hubs()
    tables["hub_node"][: len(hubs)] = hubs
    number = {node: hub for hub, node in enumerate(hubs)}
    corridors = [
        _fill_corridor(tables["leg"], maze, number, node, move)
        for node in hubs
        for move in range(4)
        if maze.nodes[node].neighbours[move ^ 2] != CLOSED
    ]
    tables["hub_steps"][: 4 * len(hubs), : len(hubs)] = _steps_without_turning(len(hubs), np.array(corridors))
    tables["hub_steps"][FROM_LAIR, : len(hubs)] = distances[maze.ghost_start, hubs]


def _fill_corridor(
    legs: Record, maze: Maze, hubs: dict[int, int], node: int, move: int
) -> tuple[int, int, int]:
    """Walk back from arriving at a hub by a move. Returns hub * 4 + move at each end, and the length."""
    arrival, steps = 4 * hubs[node] + move, 0
    while True:
        legs[node << POSE_SHIFT | move] = (arrival, steps)
        node, steps = maze.nodes[node].neighbours[move ^ 2], steps + 1
        if node in hubs:
            return 4 * hubs[node] + move, arrival, steps
        exits = maze.nodes[node].neighbours
        move = next(back for back in range(4) if back != move and exits[back] != CLOSED) ^ 2


def _steps_without_turning(hubs: int, corridors: NDArray[np.int64]) -> NDArray[np.int64]:
    """From each arrival to each hub, by relaxing every corridor until nothing changes."""
    departures, arrivals, lengths = corridors.T
    steps = np.full((4 * hubs, hubs), FAR)
    steps[np.arange(4 * hubs), np.arange(4 * hubs) // 4] = 0
    while True:
        leaving = np.full_like(steps, FAR)
        leaving[departures] = steps[arrivals] + lengths[:, None]
        options = [leaving[np.arange(4 * hubs) ^ turn] for turn in (0, 1, 3)]  # 2 would be turning back.
        shorter = np.minimum.reduce([steps, *options])
        if (shorter == steps).all():
            return steps
        steps = shorter
