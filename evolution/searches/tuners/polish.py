"""A local search that changes one or two parameters at a time.

A game is chaotic: any change replays all that comes after it. Near the optimum, a step in every parameter at
once therefore spoils an opening that was right, and a step in a single late one does not.
"""

from typing import Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from evolution.searches.tuners.cube import Cube, Measuring, Points
from evolution.searches.tuners.tuner import Evaluating
from simulation.schema import Json

TRIES_AT_ONCE = 4
_PAIR_CHANCE = 0.3
_LEAP_CHANCE, _END_CHANCE = 0.4, 0.12
_SHRINKING = 0.6
_SMALLEST_REACH = 0.002
_FADING = 0.7
_LEAST_INTEREST = 0.1
_FEW_VALUES = 8  # An axis with fewer is soon exhausted, so it is tried less often.


class Steps:
    """Random steps along single axes."""

    def __init__(self, cube: Cube, leaps: bool) -> None:
        """With `leaps`, some go anywhere, or to an end: players often do none or all of a thing."""
        self._widths, self._leaps = cube.steps, leaps
        self.reach = np.ones(len(cube.steps))
        """How far a step goes on each axis. It shrinks while steps fail, and then starts wide again."""

    def axes(self, interest: Points, tries: int, random: Generator) -> list[NDArray[np.int64]]:
        """One or two for each try."""
        weights = interest / np.maximum(self._widths * _FEW_VALUES, 1)
        counts = 1 + (random.random(tries) < _PAIR_CHANCE) * (len(weights) > 1)
        return [random.choice(len(weights), n, replace=False, p=weights / weights.sum()) for n in counts]

    def moved(self, axis: int, here: float, random: Generator) -> float:
        width = float(self._widths[axis])
        leap = random.random() if self._leaps else 1
        ends = [end for end in (width / 2, 1 - width / 2) if abs(end - here) > width / 2]
        if leap < _END_CHANCE:
            return float(random.choice(ends))
        reach = max(1 if leap < _LEAP_CHANCE else float(self.reach[axis]), 1.5 * width)
        there = random.uniform(max(here - reach, 0), min(here + reach, 1) - width)
        there += width * (there >= here - width / 2)  # Past the present value's own part of the axis.
        return float((np.floor(there / width) + 0.5) * width if width else there)

    def learn(self, axis: int, gain: float) -> None:
        if gain == 0:
            self.reach[axis] = min(2 * self.reach[axis], 1)
        elif gain < 0:
            shrunk = self.reach[axis] * _SHRINKING
            self.reach[axis] = shrunk if shrunk >= max(self._widths[axis] / 4, _SMALLEST_REACH) else 1


class Polish:
    def __init__(self, cube: Cube, point: Points, leaps: bool) -> None:
        self._steps = Steps(cube, leaps)
        self._point = point
        self._interest = np.ones(len(point))
        """It fades for an axis whose steps change nothing."""

    def step(self, measure: Measuring, random: Generator) -> Evaluating[None]:
        moves = self._steps.axes(self._interest, TRIES_AT_ONCE, random)
        points = np.array([*(self._moved(axes, random) for axes in moves), self._point])
        *tried, present = [each.guide for each in (yield from measure(points))]
        for (axis, *others), guide in zip(moves, tried, strict=True):
            if not others:
                self._steps.learn(axis, guide - present)
                faded = max(self._interest[axis] * _FADING, _LEAST_INTEREST)
                self._interest[axis] = faded if guide == present else 1
        self._point = points[np.argmax([*tried, present])]  # A tie moves on, across flat ground.

    def state(self) -> Json:
        return [each.tolist() for each in (self._point, self._steps.reach, self._interest)]

    @classmethod
    def restored(cls, cube: Cube, state: Json, leaps: bool) -> Self:
        polish = cls(cube, np.array(state[0]), leaps)
        polish._steps.reach, polish._interest = map(np.array, state[1:])
        return polish

    def _moved(self, axes: NDArray[np.int64], random: Generator) -> Points:
        point = self._point.copy()
        for axis in axes:
            point[axis] = self._steps.moved(axis, float(point[axis]), random)
        return point
