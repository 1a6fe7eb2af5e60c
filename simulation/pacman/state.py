"""The state of one game, as a record that kernels change in place."""

import numpy as np

from simulation.chance import STREAM
from simulation.pacman.maze import MAX_NODES, MAX_PILLS

GHOST_NAMES = ("Blinky", "Pinky", "Inky", "Sue")
GHOSTS = len(GHOST_NAMES)
NEVER = -1
MAX_ESCAPES = 12
TEAM_KEYS = 3
HUNTER, PREY, NO_TARGET = range(3)
"""The nearest inedible ghost, the nearest edible one, or neither."""

# The bits of `happened`. Bit g says that ghost g was eaten.
GHOSTS_EATEN = (1 << GHOSTS) - 1
LIFE_LOST, LIFE_GAINED, NEW_LEVEL, CHANCE_REVERSAL = (1 << bit for bit in range(GHOSTS, GHOSTS + 4))

_VISIBLE = [
    ("time", np.int64),
    ("level", np.int64),
    ("level_start", np.int64),
    ("maze", np.uint32),
    ("score", np.int64),
    ("lives", np.int64),
    ("extra_life_given", np.bool_),
    ("over", np.bool_),
    ("pacman", np.uint32),
    ("move", np.uint32),
    ("stopped_facing", np.uint32),  # While her `move` is NEUTRAL: the one before, and when it ended.
    ("stopped_at", np.int64),
    ("pose", np.uint32, GHOSTS),
    ("lair_time", np.int32, GHOSTS),
    ("edible", np.uint32),  # Bit g says that ghost g is. A power pill gives them all the same time.
    ("edible_time", np.uint32),
    ("multiplier", np.uint32),
    ("reversed_at", np.int64),
    ("pills_left", np.int64),  # Of both kinds.
    ("power_pills_left", np.int64),
    # What the latest tick brought.
    ("heading", np.uint32),  # The move that she made, even if a reset followed.
    ("ghost_choice", np.uint8, GHOSTS),
    ("meal", np.int64),
    ("happened", np.int64),
    ("pill_points", np.uint8, MAX_PILLS + 1),  # 0 once eaten, and for NO_PILL.
]
SNAPSHOT = np.dtype(_VISIBLE, align=True)
"""The start of a STATE: the part that a snapshot keeps."""
BRIEF = np.dtype(_VISIBLE[:-1], align=True)
"""A SNAPSHOT without the pills, which are most of it."""

STATE = np.dtype(
    [
        *_VISIBLE,
        ("tick_limit", np.int64),
        ("level_end", np.int64),
        ("world_stream", STREAM),
        ("next_reversal", np.int64),
        ("ghosts_in_lair", np.int64),
        # How the ghosts lie from Pac-Man.
        ("distance", np.uint32, GHOSTS),
        ("nearest", np.uint32, 2),  # For HUNTER and PREY: distance * GHOSTS + ghost.
        # The ghosts' side.
        ("team", np.int64),
        ("ghost_stream", STREAM),
        ("planned_pose", np.uint32, GHOSTS),
        ("orders", np.uint8, GHOSTS),  # For the scripted team.
        ("own_sighting", np.int64, GHOSTS),
        ("team_sighting", np.int64, 4),  # The team's latest, as of each of the last four ticks.
        ("team_board", np.float64, TEAM_KEYS),  # What the ghosts' trees share.
        # Pac-Man's side.
        ("choice", np.uint32),
        ("target", np.int64),
        ("intent", np.int64),
        ("weights", np.float64, 4),  # Of each way, while her intent is WEIGHED.
        ("threats_at", np.int64),  # The time for which `threat` holds.
        ("threat", [("arrival", np.uint32), ("steps", np.int32), ("harmless_for", np.int32)], GHOSTS),
        ("escape", [("arrival", np.uint32), ("steps", np.uint32)], MAX_ESCAPES),
        ("assured_step", np.int64),  # A time and pose that is known to leave her `assured_escapes`.
        ("assured_escapes", np.int64),
        # Each of these pills is the nearest for as long as it is uneaten.
        ("goal", np.uint32),
        ("goal_for", np.uint32),  # The node * 4 + the kind of pill.
        ("nearest_pill", np.uint16, (3, MAX_NODES)),  # By kind and node.
    ],
    align=True,
)
