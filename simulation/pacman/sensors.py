"""The facts that a Pac-Man tree's expressions can read."""

from simulation.jit import Record, kernel, signed
from simulation.pacman.state import GHOSTS, HUNTER, PREY
from simulation.pacman.tables import FAR

SENSORS = {
    "score": "The score so far.",
    "lives": "The lives left.",
    "level": "The level, from 1.",
    "pills_left": "The pills of both kinds still in the maze.",
    "edible_time": "The ticks for which ghosts stay edible, or 0 if none is.",
    "danger_distance": f"The steps to the nearest inedible ghost, or {FAR:,} if none is out.",
    "prey_distance": f"The steps to the nearest edible ghost, or {FAR:,} if there is none.",
}


@kernel
def sense(game: Record, sensor: int) -> int:
    """The value of the entry of SENSORS at this position."""
    edible_time = signed(game.edible_time) if game.edible else 0
    danger, prey = signed(game.nearest[HUNTER]) // GHOSTS, signed(game.nearest[PREY]) // GHOSTS
    return signed(
        (game.score, game.lives, game.level + 1, game.pills_left, edible_time, danger, prey)[sensor]
    )
