"""The benchmarks. Each area is a module here, whose `measure(bench)` yields Figures for one game."""

from typing import NamedTuple

AREAS = ("games", "trees", "evolution", "mining", "recordings")


class Figure(NamedTuple):
    case: str
    via: str
    """library, command, API or page."""
    value: float
    unit: str
