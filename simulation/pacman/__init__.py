"""Ms. Pac-Man versus Ghosts, by the rules of the competition's engine."""

from simulation.pacman.game import Ghosts, PacMan

__all__ = ["Ghosts", "PacMan"]
