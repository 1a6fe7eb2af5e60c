"""Planet Wars, by the rules of the 2010 contest's engine."""

from simulation.planetwars.game import PlanetWars

__all__ = ["PlanetWars"]
