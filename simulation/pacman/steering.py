"""Turning what Pac-Man's tree wants into a direction.

Her actions only state an intent. Since the last to succeed wins, the way is worked out once, after the tick.
"""

from simulation.jit import Record, kernel, signed
from simulation.pacman.maze import NEUTRAL
from simulation.pacman.state import GHOSTS
from simulation.pacman.tables import AWAY, BY_PATH, RANKS_PER_BLOCK, TOWARDS, best_move, node_of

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
    here, pill = game.pacman, signed(game.goal[kind])
    if game.goal_from[kind] != here or not game.pill_points[pill]:
        pill = nearest_pill(game, maze, kind)
    move = maze.towards_pill[pill, here]
    # A step towards the nearest pill leaves it the nearest.
    game.goal[kind], game.goal_from[kind] = pill, maze.neighbour[here, move]
    return signed(move)


@kernel
def nearest_pill(game: Record, maze: Record, kind: int) -> int:
    """One of the kind must be left."""
    here = game.pacman
    if game.pill_points[game.nearest_pill[kind, here]]:
        return signed(game.nearest_pill[kind, here])
    for block in range(maze.ranked_pills.shape[1]):
        for rank in range(RANKS_PER_BLOCK):
            pill = maze.ranked_pills[kind, block, here, rank]
            if game.pill_points[pill]:
                game.nearest_pill[kind, here] = pill
                return signed(pill)
    return 0
