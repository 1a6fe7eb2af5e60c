"""All that a tick needs to know of a maze, worked out beforehand."""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import Record, entry_kernel, kernel, signed
from simulation.pacman.maze import CLOSED, MAX_NODES, MAX_PILLS, NEUTRAL, Maze

NO_NODE = 0xFFFF
NO_PILL = MAX_PILLS
ANY_PILL, NORMAL_PILL, POWER_PILL = range(3)

# A pose is a ghost's node and last move in one number.
POSE_SHIFT = 3
MUST_CHOOSE = 0xFFFF

# A bearing is how one node lies from another, in one number, so that it costs one memory access. From the
# highest bits: the distance, whether the two are in sight, the move away, the move towards.
DISTANCE_SHIFT = 5
IN_SIGHT = 1 << 4
AWAY_SHIFT, TOWARDS_SHIFT = 2, 0
FAR = 0xFFFF >> DISTANCE_SHIFT  # The distance to the lair.
_SIGHT_RANGE = 50

TABLES = np.dtype(
    [
        ("node_count", np.int64),
        ("pacman_start", np.uint16),
        ("ghost_start", np.uint16),
        ("lair", np.uint16),
        ("normal_pills", np.uint16),  # Power pills are numbered after these.
        ("all_pills", np.uint16),
        ("pill_node", np.uint16, MAX_PILLS),
        ("pill_at", np.uint16, MAX_NODES),
        ("x", np.int16, MAX_NODES),
        ("y", np.int16, MAX_NODES),
        ("neighbour", np.uint16, (MAX_NODES, 8)),
        ("onward", np.uint16, MAX_NODES << POSE_SHIFT),  # The pose that follows a pose, or MUST_CHOOSE.
        ("bearing", np.uint16, (MAX_NODES, MAX_NODES)),
        ("pills_by_distance", np.uint16, (3, MAX_NODES, MAX_PILLS + 1)),  # Each list ends in NO_PILL.
        ("towards_pill", np.uint8, (MAX_PILLS, MAX_NODES)),
    ],
    align=True,
)


@kernel
def pose_of(node: int, move: int) -> int:
    return signed(node << POSE_SHIFT | move)


@kernel
def node_of(pose: int) -> int:
    return signed(pose >> POSE_SHIFT)


@kernel
def move_of(pose: int) -> int:
    return signed(pose & (1 << POSE_SHIFT) - 1)


@kernel
def distance(maze: Record, start: int, end: int) -> int:
    return signed(maze.bearing[start, end] >> DISTANCE_SHIFT)


@kernel
def is_option(maze: Record, pose: int, move: int) -> bool:
    """Whether a ghost may take `move`: it is open, and not backwards."""
    return bool((maze.neighbour[node_of(pose), move] != NO_NODE) & (move ^ 2 != move_of(pose)))


@kernel
def pose_after(maze: Record, pose: int, move: int) -> int:
    return pose_of(maze.neighbour[node_of(pose), move], move)


def fill_tables(tables: NDArray[np.void], maze: Maze) -> None:
    """Fill an array of one TABLES record."""
    record, count = tables[0], len(maze.nodes)
    pills = np.array([*maze.pills, *maze.power_pills])
    record["node_count"], record["lair"] = count, maze.lair
    record["pacman_start"], record["ghost_start"] = maze.pacman_start, maze.ghost_start
    record["normal_pills"], record["all_pills"] = len(maze.pills), len(pills)
    record["pill_node"][: len(pills)] = pills
    record["pill_at"][:] = NO_PILL
    record["pill_at"][pills] = range(len(pills))
    record["x"][:count], record["y"][:count] = zip(*(node[:2] for node in maze.nodes), strict=True)
    neighbours = np.array([node.neighbours for node in maze.nodes])
    record["neighbour"][:] = NO_NODE
    record["neighbour"][:count, :4] = np.where(neighbours == CLOSED, NO_NODE, neighbours)
    _survey(tables, np.zeros(count, np.uint16), np.zeros(count, np.uint16))
    _rank_pills(record, record["bearing"][:count, pills], len(maze.pills))


def _rank_pills(record: Record, bearings: NDArray[np.uint16], normal_pills: int) -> None:
    nodes, pills = bearings.shape
    record["towards_pill"][:pills, :nodes] = bearings.T >> TOWARDS_SHIFT & 3
    spans = {ANY_PILL: (0, pills), NORMAL_PILL: (0, normal_pills), POWER_PILL: (normal_pills, pills)}
    for kind, (first, stop) in spans.items():
        ranked = first + np.argsort(bearings[:, first:stop] >> DISTANCE_SHIFT, axis=1, kind="stable")
        record["pills_by_distance"][kind, :nodes, : stop - first] = ranked
        record["pills_by_distance"][kind, :nodes, stop - first] = NO_PILL


@entry_kernel
def _survey(tables: NDArray[np.void], steps: NDArray[np.uint16], queue: NDArray[np.uint16]) -> None:
    """Fill in the onward poses and the bearings."""
    maze = tables[0]
    for target in range(maze.node_count):
        for move in range(NEUTRAL + 1):
            maze.onward[pose_of(target, move)] = _onward(maze, pose_of(target, move))
        _spread(maze, target, steps, queue)
        for node in range(maze.node_count):
            maze.bearing[node, target] = _bearing(maze, node, target, steps)


@kernel
def _onward(maze: Record, pose: int) -> int:
    onward, options = signed(pose), 0
    for move in range(4):
        if is_option(maze, pose, move):
            onward, options = pose_after(maze, pose, move), options + 1
    return MUST_CHOOSE if options > 1 else onward


@kernel
def _spread(maze: Record, source: int, steps: NDArray[np.uint16], queue: NDArray[np.uint16]) -> None:
    """Search breadth first for each node's steps from `source`."""
    for node in range(maze.node_count):
        steps[node] = NO_NODE
    steps[source], queue[0] = 0, source
    head, tail = 0, 1
    while head < tail:
        for move in range(4):
            found = maze.neighbour[queue[head], move]
            if found != NO_NODE and steps[found] == NO_NODE:
                steps[found], queue[tail] = steps[queue[head]] + 1, found
                tail += 1
        head += 1


@kernel
def _bearing(maze: Record, node: int, target: int, steps: NDArray[np.uint16]) -> int:
    towards, away, least, most = 0, 0, NO_NODE + 1, -1
    for move in range(4):
        onto = maze.neighbour[node, move]
        if onto != NO_NODE and steps[onto] < least:
            towards, least = move, steps[onto]
        if onto != NO_NODE and steps[onto] > most:
            away, most = move, steps[onto]
    apart = min(steps[node], FAR)
    across, down = abs(maze.x[node] - maze.x[target]), abs(maze.y[node] - maze.y[target])
    sight = IN_SIGHT if min(across, down) == 0 and apart == across + down <= _SIGHT_RANGE else 0
    return signed(apart << DISTANCE_SHIFT | sight | away << AWAY_SHIFT | towards << TOWARDS_SHIFT)
