"""Working out a maze's tables."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel
from simulation.pacman.hubs import fill_hubs
from simulation.pacman.maze import CLOSED, NEUTRAL, Maze
from simulation.pacman.tables import (
    ANY_PILL,
    FAR,
    MUST_CHOOSE,
    NO_NODE,
    NO_PILL,
    NORMAL_PILL,
    POSE_SHIFT,
    POWER_PILL,
    RANKS_PER_BLOCK,
)

_CORNERS = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1)])  # Which way each ghost's lies.

_Integers = NDArray[np.int64]
_Distances = NDArray[np.int16]


def fill_tables(tables: Record, maze: Maze) -> None:
    count = len(maze.nodes)
    tables["node_count"], tables["lair"] = count, maze.lair
    tables["pacman_start"], tables["ghost_start"] = maze.pacman_start, maze.ghost_start
    tables["x"][:count], tables["y"][:count] = zip(*(node[:2] for node in maze.nodes), strict=True)
    neighbours = np.array([node.neighbours for node in maze.nodes])
    distances = np.full((count, count), FAR, np.int16)
    _search_breadth_first(neighbours, np.arange(count), distances, np.zeros(count, np.int64))
    _fill_moves(tables, neighbours)
    _fill_segments(tables, maze, distances)
    _fill_corners(tables, maze)
    fill_hubs(tables, maze, distances)
    _fill_pills(tables, maze, neighbours, distances)
    _fill_pill_steps(tables, maze, neighbours)


@entry_kernel
def _search_breadth_first(
    neighbours: _Integers, sources: _Integers, distances: _Distances, queue: _Integers
) -> None:
    """Fill a row of `distances` for each source. Only nodes that are still FAR in it are entered."""
    for row in range(len(sources)):
        steps, source = distances[row], sources[row]
        steps[source], queue[0] = 0, source
        head, tail = 0, 1
        while head < tail:
            for found in neighbours[queue[head]]:
                if found != CLOSED and steps[found] == FAR:
                    steps[found], queue[tail] = steps[queue[head]] + 1, found
                    tail += 1
            head += 1


def _fill_moves(tables: Record, neighbours: _Integers) -> None:
    count, moves, is_open = len(neighbours), np.arange(4), neighbours != CLOSED
    poses = np.where(is_open, neighbours << POSE_SHIFT | moves, NO_NODE)
    tables["neighbour"][:count] = NO_NODE
    tables["neighbour"][:count, :4] = np.where(is_open, neighbours, NO_NODE)
    tables["straight_on"] = tables["neighbour"]
    tables["exits"][:count] = np.take_along_axis(poses, np.argsort(~is_open, axis=1, kind="stable"), axis=1)
    for last_move in range(NEUTRAL + 1):
        options = is_open & (moves ^ 2 != last_move)
        own = np.arange(count) << POSE_SHIFT | last_move
        only = np.where(options, poses, 0).sum(axis=1)
        tables["onward"][own] = np.choose(np.minimum(options.sum(axis=1), 2), [own, only, MUST_CHOOSE])


def _segments(maze: Maze, distances: _Distances) -> Iterator[list[int]]:
    free = set(range(len(maze.nodes)))
    for first in range(len(maze.nodes)):
        path: list[int] = []
        ahead = [first] if first in free else []
        while ahead:
            path.append(ahead[0])
            free.remove(ahead[0])
            neighbours = maze.nodes[ahead[0]].neighbours
            if len(path) > 1 and neighbours.count(CLOSED) < 2:
                break
            ahead = [node for node in neighbours if node in free and distances[first, node] == len(path)]
        if path:
            yield path


def _fill_segments(tables: Record, maze: Maze, distances: _Distances) -> None:
    place, count, segments = tables["place"], len(distances), list(_segments(maze, distances))
    columns = np.argsort(np.concatenate(segments))
    place["column"][:count] = columns
    for number, path in enumerate(segments):
        offsets = np.arange(len(path))
        place["row"][path], place["offset"][path] = number * count, offsets
        ways = tables["ways"][number * count : (number + 1) * count]
        ways[columns, 0], ways[columns, 1] = distances[path[0]], distances[path[-1]] + offsets[-1]
        ways[columns[path], 0], ways[columns[path], 1] = -offsets, FAR


def _fill_corners(tables: Record, maze: Maze) -> None:
    places = np.array([node[:2] for node in maze.nodes])
    walked = np.flatnonzero(np.arange(len(places)) != maze.lair)
    tables["corner"] = walked[(places[walked] @ _CORNERS.T).argmax(axis=0)]


def _fill_pills(tables: Record, maze: Maze, neighbours: _Integers, distances: _Distances) -> None:
    pills = np.array([*maze.pills, *maze.power_pills])
    count, normal, total = len(distances), len(maze.pills), len(pills)
    tables["normal_pills"], tables["all_pills"] = normal, total
    tables["pill_node"][:total] = pills
    tables["pill_at"][:] = NO_PILL
    tables["pill_at"][pills] = range(total)
    by_column = np.argsort(tables["place"]["column"][:count])
    after_move = np.where(neighbours == CLOSED, FAR, distances[pills][:, neighbours])
    tables["towards_pill"][:total, :count] = after_move.argmin(axis=2)[:, by_column]
    for kind, first, stop in ((ANY_PILL, 0, total), (NORMAL_PILL, 0, normal), (POWER_PILL, normal, total)):
        blocks = (stop - first) // RANKS_PER_BLOCK + 1
        ranked = np.full((count, blocks * RANKS_PER_BLOCK), NO_PILL, np.uint16)
        ranked[:, : stop - first] = first + np.argsort(distances[:, pills[first:stop]], axis=1, kind="stable")
        tables["ranked_pills"][kind, :blocks, :count] = (
            ranked[by_column].reshape(count, blocks, -1).swapaxes(0, 1)
        )


def _fill_pill_steps(tables: Record, maze: Maze, neighbours: _Integers) -> None:
    junctions = (neighbours != CLOSED).sum(axis=1) > 2
    nodes, backs = np.nonzero(junctions[:, None] & (neighbours != CLOSED))
    onward, behind = tables["onward"], neighbours[nodes, backs]
    starts = behind << POSE_SHIFT | backs
    while (walking := onward[starts] != MUST_CHOOSE).any():
        starts[walking] = onward[starts[walking]]
    rows, distances = np.arange(len(nodes)), np.full((len(nodes), len(neighbours)), FAR, np.int16)
    distances[rows, behind] = distances[rows, starts >> POSE_SHIFT] = FAR + 1
    _search_breadth_first(neighbours, nodes.copy(), distances, np.zeros(len(neighbours), np.int64))
    arrivals, pills = (
        tables["leg"]["arrival"][nodes << POSE_SHIFT | backs ^ 2],
        [*maze.pills, *maze.power_pills],
    )
    tables["pill_steps"][arrivals, : len(pills)] = distances[:, pills]
