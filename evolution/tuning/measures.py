"""What one game says about a parameter vector: its fitness, and richer clues to where better ones lie."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evolution.similarity import compare, length_penalty
from simulation.game import Timeline

_PERIODS = 30
_EXACT = 1e-6  # Distances below this count as none.
_FITNESS_WEIGHT = 0.3


class Measure(NamedTuple):
    fitness: float
    guide: float
    """What to climb. When mimicking it also rewards an exact opening, since all else follows from that."""
    residuals: NDArray[np.float64] | None = None
    """When mimicking, by how much each feature is above the source's in each period of the game."""


def combined(measures: Sequence[Measure]) -> Measure:
    fitnesses, guides, residuals = zip(*measures, strict=True)
    return Measure(
        fmean(fitnesses), fmean(guides), None if residuals[0] is None else np.concatenate(residuals)
    )


class Likeness:
    """Judges games by how like a source they are."""

    def __init__(self, context: Timeline, ticks: int, source: int) -> None:
        self.source = source
        """Its position among the run's sources."""
        self._context, self._ticks = context, ticks
        ranges = np.ptp(context, axis=0)
        self._scales = 1 / np.where(ranges, ranges, 1)
        self._starts = np.unique(np.arange(_PERIODS) * len(context) // _PERIODS)
        self._lengths = np.diff(self._starts, append=len(context))[:, None]

    def __call__(self, timeline: Timeline, ticks: int) -> tuple[float, Measure]:
        fitness = compare(self._context, timeline).value - length_penalty(self._ticks, ticks)  # Equation 2.
        played = min(len(timeline), len(self._context))
        gaps = np.empty_like(self._context)
        gaps[:played], gaps[played:] = timeline[:played], timeline[played - 1] if played else 0
        gaps -= self._context
        gaps *= self._scales
        residuals = np.add.reduceat(gaps, self._starts) / self._lengths
        gaps[played:] = 1
        so_far = np.cumsum(np.abs(gaps, out=gaps))[gaps.shape[1] - 1 :: gaps.shape[1]] / gaps.size
        guide = -np.log(_EXACT + so_far).mean() - _FITNESS_WEIGHT * np.log(_EXACT + 1 - fitness)
        return fitness, Measure(fitness, float(guide), residuals.ravel())
