"""For a tuner of your own: the paper's algorithm, to subclass."""

from evolution.searches.tuners.memetic import Memetic

__all__ = ["Memetic"]
