"""A local search that changes one or two parameters at a time.

A game is chaotic: any change replays all that comes after it. Near the optimum, a step in every parameter at
once therefore spoils an opening that was right, and a step in a single late one does not.
"""

from typing import Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from evolution.tuning.cube import Cube, Measuring, Points
from evolution.tuning.tuner import Evaluating
from simulation.schema import Json

TRIES_AT_ONCE = 4
_PAIR_CHANCE = 0.3
_SHRINKING = 0.6
_SMALLEST_REACH = 0.002
_FADING = 0.7
_LEAST_INTEREST = 0.1
_FEW_VALUES = 8  # An axis with fewer is soon exhausted, so it is tried less often.


class Polish:
    def __init__(self, cube: Cube, point: Points) -> None:
        self._steps = cube.steps
        self._point = point
        self._reach = np.ones(len(point))
        """How far a step goes on each axis. It shrinks while steps fail, and then starts wide again."""
        self._interest = np.ones(len(point))
        """It fades for an axis whose steps change nothing."""

    def step(self, measure: Measuring, random: Generator) -> Evaluating[None]:
        weights = self._interest / np.maximum(self._steps * _FEW_VALUES, 1)
        counts = 1 + (random.random(TRIES_AT_ONCE) < _PAIR_CHANCE) * (len(weights) > 1)
        moves = [random.choice(len(weights), n, replace=False, p=weights / weights.sum()) for n in counts]
        points = np.array([*(self._moved(axes, random) for axes in moves), self._point])
        *tried, present = [each.guide for each in (yield from measure(points))]
        for axes, guide in zip(moves, tried, strict=True):
            if len(axes) == 1:
                self._learn(axes[0], guide - present)
        self._point = points[np.argmax([*tried, present])]  # A tie moves on, across flat ground.

    def state(self) -> Json:
        return [each.tolist() for each in (self._point, self._reach, self._interest)]

    @classmethod
    def restored(cls, cube: Cube, state: Json) -> Self:
        polish = cls(cube, np.array(state[0]))
        polish._reach, polish._interest = map(np.array, state[1:])
        return polish

    def _moved(self, axes: NDArray[np.int64], random: Generator) -> Points:
        point = self._point.copy()
        for axis in axes:
            here, step = float(point[axis]), float(self._steps[axis])
            reach = max(float(self._reach[axis]), 1.5 * step)
            there = random.uniform(max(here - reach, 0), min(here + reach, 1) - step)
            there += step * (there >= here - step / 2)  # Past the present value's own part of the axis.
            point[axis] = (np.floor(there / step) + 0.5) * step if step else there
        return point

    def _learn(self, axis: int, gain: float) -> None:
        if gain == 0:
            self._interest[axis] = max(self._interest[axis] * _FADING, _LEAST_INTEREST)
            self._reach[axis] = min(2 * self._reach[axis], 1)
            return
        self._interest[axis] = 1
        if gain < 0:
            shrunk = self._reach[axis] * _SHRINKING
            self._reach[axis] = shrunk if shrunk >= max(self._steps[axis] / 4, _SMALLEST_REACH) else 1
