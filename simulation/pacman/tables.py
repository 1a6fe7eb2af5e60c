"""What a tick looks up about a maze.

A table of all distances would be simpler, but at over 3 MB a maze it misses the cache on every tick and
halves the speed. So a maze is cut into segments: shortest paths that can be entered only at their ends.
"""

import numpy as np

from simulation.jit import Record, kernel, signed
from simulation.pacman.maze import MAX_HUBS, MAX_NODES, MAX_PILLS

NO_NODE = 0xFFFF
NO_PILL = MAX_PILLS
ANY_PILL, NORMAL_PILL, POWER_PILL = range(3)
FAR = 2 * MAX_NODES  # The distance to the lair.
BY_PATH, BY_EUCLID, BY_MANHATTAN = range(3)
TOWARDS, AWAY = 1, -1

# A pose is a node and the move that led to it, in one number.
POSE_SHIFT = 3
MUST_CHOOSE = 1 << 15
RANKS_PER_BLOCK = 16
_SIGHT_RANGE = 50

_PLACE = [
    ("row", np.uint32),  # Where its segment starts in `ways`.
    ("offset", np.uint16),  # Its steps from the segment's first node.
    ("column", np.uint16),  # Its own place in a row. These follow the segments, so a walk stays in the cache.
]
# An arrival is a hub and the move that leads to it, as hub * 4 + move.
LEG = [("arrival", np.uint16), ("steps", np.uint16)]
FROM_LAIR = 4 * MAX_HUBS
TABLES = np.dtype(
    [
        ("place", _PLACE, MAX_NODES),
        ("onward", np.uint16, MAX_NODES << POSE_SHIFT),  # By pose: the next one of a ghost, or MUST_CHOOSE.
        ("node_count", np.uint16),
        ("pacman_start", np.uint16),
        ("ghost_start", np.uint16),
        ("lair", np.uint16),
        ("corner", np.uint16, 4),  # Where each ghost scatters to.
        ("normal_pills", np.uint16),  # Power pills are numbered after these.
        ("all_pills", np.uint16),
        ("pill_node", np.uint16, MAX_PILLS),
        ("pill_at", np.uint16, MAX_NODES),
        ("x", np.int16, MAX_NODES),
        ("y", np.int16, MAX_NODES),
        ("neighbour", np.uint16, (MAX_NODES, 1 << POSE_SHIFT)),  # By move, or NO_NODE.
        ("straight_on", np.uint16, (MAX_NODES, 1 << POSE_SHIFT)),  # A copy: see `rules._move_pacman`.
        ("exits", np.uint16, (MAX_NODES, 4)),  # The poses one step away, then NO_NODE.
        ("hub_node", np.uint16, MAX_HUBS),
        ("leg", LEG, MAX_NODES << POSE_SHIFT),  # By pose: the hub ahead.
        ("hub_steps", np.uint16, (FROM_LAIR + 1, MAX_HUBS)),  # From an arrival to a hub, never turning back.
        # From an arrival at a junction to each pill, keeping off the corridor behind and where that began.
        ("pill_steps", np.uint16, (FROM_LAIR, MAX_PILLS)),
        ("towards_pill", np.uint8, (MAX_PILLS, MAX_NODES)),  # By pill and column.
        # Each column's pills, nearest first. Blocks keep the nearest close together.
        ("ranked_pills", np.uint16, (3, MAX_PILLS // RANKS_PER_BLOCK + 1, MAX_NODES, RANKS_PER_BLOCK)),
        # By segment and column: the way to offset 0 through the segment's first node, and through its last.
        ("ways", np.int16, (MAX_NODES * MAX_NODES, 2)),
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
def pose_after(maze: Record, pose: int, move: int) -> int:
    return pose_of(maze.neighbour[node_of(pose), move], move)


@kernel
def is_junction(maze: Record, node: int) -> bool:
    return bool(maze.exits[node, 2] != NO_NODE)


@kernel
def distance(maze: Record, start: int, end: int) -> int:
    """From inside the segment, the way through its first node is minus the offset: hence `abs`."""
    place = maze.place[np.uint32(end)]
    ways, offset = maze.ways[place.row + maze.place[np.uint32(start)].column], signed(place.offset)
    return signed(abs(min(ways[0] + offset, ways[1] - offset)))


@kernel
def in_sight(maze: Record, one: int, other: int, steps: int) -> int:
    """1 if the shortest path between two nodes, of so many steps, is short and straight."""
    across, down = abs(maze.x[one] - maze.x[other]), abs(maze.y[one] - maze.y[other])
    return signed((across * down == 0) & (steps == across + down) & (steps <= _SIGHT_RANGE))


@kernel
def best_move(maze: Record, node: int, banned: int, target: int, sense: int, measure: int) -> int:
    """The first move from `node`, other than `banned`, that leads most TOWARDS or AWAY from `target`."""
    best = 1 << 62
    for index in range(4):
        pose = maze.exits[node, index]
        if index >= 2 and pose == NO_NODE:
            break
        rank = sense * _measured(maze, node_of(pose), target, measure) * 4 + move_of(pose)
        best = min(best, best if move_of(pose) == banned else rank)
    return best & 3


@kernel
def _measured(maze: Record, node: int, target: int, measure: int) -> int:
    if measure == BY_PATH:
        return distance(maze, node, target)
    across, down = abs(maze.x[node] - maze.x[target]), abs(maze.y[node] - maze.y[target])
    return signed(across * across + down * down if measure == BY_EUCLID else across + down)
