"""A Space as the unit cube, which is what numerical optimisers search."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from evolution.objective import Measure
from evolution.searches.tuners.tuner import Evaluating
from evolution.variation.space import Space, Vector, count_values, share_of, value_at

Points = NDArray[np.float64]
"""One point, or a row for each. A coordinate is the share of the way through a free parameter's domain."""
Measuring = Callable[[Points], Evaluating[list[Measure]]]


class Cube:
    def __init__(self, space: Space) -> None:
        self._space = space
        self.steps = np.array([1 / (count_values(space.parameters[n]) or np.inf) for n in space.free])
        """The width of one value on each axis, which is 0 for a real."""
        spans = {n: space.parameters[n].high - space.parameters[n].low for n in space.free}
        self.next_phases = {
            space.free.index(first): (space.free.index(second), spans[first] / spans[second])
            for first, second in space.next_phases.items()
            if spans.get(first) and spans.get(second)
        }
        """For the axis of a phase's length: that of the next phase's, and the ratio of their ranges."""

    def vector(self, point: Points) -> Vector:
        shares = dict(zip(self._space.free, point.tolist(), strict=True))
        return tuple(value_at(each, shares.get(n, 0)) for n, each in enumerate(self._space.parameters))

    def point(self, vector: Vector) -> Points:
        return np.array([share_of(self._space.parameters[n], vector[n]) for n in self._space.free])
