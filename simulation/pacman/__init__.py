"""Ms. Pac-Man versus Ghosts, by the rules of the competition's engine."""

from simulation.pacman.game import PacMan

__all__ = ["PacMan"]
