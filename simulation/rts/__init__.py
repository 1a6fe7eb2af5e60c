"""A real-time strategy game on hexes, after section II of the paper on mimicking playstyle."""

from simulation.rts.game import Rts

__all__ = ["Rts"]
