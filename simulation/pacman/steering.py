"""Turning what Pac-Man's tree wants into a direction.

Her actions only state an intent. Since the last to succeed wins, the way is worked out once, after the tick.
"""

from simulation.jit import Record, kernel, signed
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.state import GHOSTS
from simulation.pacman.tables import (
    AWAY,
    BY_PATH,
    NORMAL_PILL,
    POWER_PILL,
    RANKS_PER_BLOCK,
    TOWARDS,
    best_move,
    node_of,
)

# The intents. The three before these are the kinds of pill, and each of a pair is for HUNTER, then PREY.
NO_INTENT = 3
APPROACH, FLEE = 4, 6
CHOSEN = 8
"""Plus a move: an extended action has already found the way."""
WEIGHED = 2 * CHOSEN
"""Plus a move: the heaviest way so far, which a further habit may change."""


@kernel
def steer(game: Record, maze: Record, intent: int) -> int:
    if intent < NO_INTENT:
        return _towards_pill(game, maze, intent)
    if intent == NO_INTENT:
        return NEUTRAL
    if intent >= CHOSEN:
        return intent & CHOSEN - 1
    ghost = node_of(game.pose[signed(game.nearest[intent & 1]) % GHOSTS])
    return best_move(maze, game.pacman, NEUTRAL, ghost, AWAY if intent >= FLEE else TOWARDS, BY_PATH)


@kernel
def _towards_pill(game: Record, maze: Record, kind: int) -> int:
    here, pill = game.pacman, nearest_pill(game, maze, kind)
    move = maze.towards_pill[pill, maze.place[here].column]
    keep_goal(game, kind, pill, signed(maze.neighbour[here, move]))
    return signed(move)


@kernel
def keep_goal(game: Record, kind: int, pill: int, nearer: int) -> None:
    """A step towards the nearest pill, onto the node `nearer`, leaves it the nearest."""
    game.goal, game.goal_for = pill, nearer * 4 + kind


@kernel
def nearest_pill(game: Record, maze: Record, kind: int) -> int:
    """One of the kind must be left."""
    here = game.pacman
    if game.goal_for == signed(here) * 4 + kind and game.pill_points[game.goal]:
        return signed(game.goal)
    if game.pill_points[game.nearest_pill[kind, here]]:
        return signed(game.nearest_pill[kind, here])
    for block in range(maze.ranked_pills.shape[1]):
        for rank in range(RANKS_PER_BLOCK):
            pill = maze.ranked_pills[kind, block, maze.place[here].column, rank]
            if game.pill_points[pill]:
                game.nearest_pill[kind, here] = pill
                return signed(pill)
    return 0


@kernel
def pills_left(game: Record, kind: int) -> int:
    if kind == POWER_PILL:
        return signed(game.power_pills_left)
    return signed(game.pills_left - (game.power_pills_left if kind == NORMAL_PILL else 0))
