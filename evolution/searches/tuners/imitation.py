"""A local search on a player's single decisions, for a player whom the tree can follow closely.

A played game is chaotic, so even values that are nearly right play another. A tree that only watches the
player's game is wrong exactly where a value is, and each of those errors can be mended alone.
"""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from numpy.random import Generator

from evolution.searches.tuners.cube import Cube, Points
from evolution.searches.tuners.polish import Steps
from evolution.searches.tuners.tuner import Evaluating
from simulation.schema import Json

TRIES_A_ROUND = 40
_TRIES_AT_ONCE = 8
_BORDER_CHANCE = 0.6
_LEAST_INTEREST = 0.05
_INTEREST_KEPT = 0.75
_WEIGHT_KEPT = 0.9
_WEIGHT_ADDED = 0.2
_CLOSE = 0.04
_DEADLINES = ((15, 0.15), (40, _CLOSE))
"""After that many rounds, it is given up unless its error has been this low."""

Erring = Callable[[Sequence[Points]], Evaluating[Points]]
"""For each point, a row with its error at each of the player's actions."""


class Imitation:
    def __init__(self, cube: Cube, point: Points) -> None:
        self._cube, self._steps = cube, Steps(cube, leaps=True)
        self.point = point
        self.rounds = 0
        self.least_error = 1.0
        self._interest = np.ones(len(point))
        """How much of the error the latest steps on each axis mended, whatever else they spoilt."""
        self._weights = np.ones(1)
        """Of each action. They grow while it stays wrong, which leads out of local optima."""

    @property
    def is_close(self) -> bool:
        """Whether the tree's rules make nearly all of the player's decisions."""
        return self.least_error < _CLOSE

    @property
    def is_promising(self) -> bool:
        """Whether more rounds may lead to a tree that plays the player's very games."""
        return (
            all(self.least_error < error for rounds, error in _DEADLINES if self.rounds >= rounds)
            and self.least_error > 0
        )

    def round(self, erring: Erring, random: Generator) -> Evaluating[None]:
        (errors,) = yield from erring([self.point])
        for _ in range(TRIES_A_ROUND // _TRIES_AT_ONCE):
            if errors.any():
                errors = yield from self._step(errors, erring, random)
            self.least_error = min(self.least_error, float(errors.sum()))
        if errors.any():
            self._weights = 1 + _WEIGHT_KEPT * (self._weights - 1) + _WEIGHT_ADDED * errors / errors.mean()
        self.rounds += 1

    def state(self) -> Json:
        arrays = (self.point, self._steps.reach, self._interest, self._weights)
        return [self.rounds, self.least_error, *(each.tolist() for each in arrays)]

    @classmethod
    def restored(cls, cube: Cube, state: Json) -> Self:
        imitation = cls(cube, np.array(state[2]))
        imitation.rounds, imitation.least_error = state[:2]
        imitation._steps.reach, imitation._interest, imitation._weights = map(np.array, state[3:])
        return imitation

    def _step(self, errors: Points, erring: Erring, random: Generator) -> Evaluating[Points]:
        """Move on, and give the new errors."""
        moves = self._steps.axes(self._interest + _LEAST_INTEREST, _TRIES_AT_ONCE, random)
        points = [self._moved(axes.tolist(), random) for axes in moves]
        rows = list((yield from erring(points)))
        present, costs = self._cost(errors), list(map(self._cost, rows))
        for axes, row, cost in zip(moves, rows, costs, strict=True):
            if len(axes) == 1:
                mended = (self._cost(np.maximum(errors - row, 0)) / present) ** 0.5 * (1 + (cost < present))
                self._interest[axes] += (1 - _INTEREST_KEPT) * (mended - self._interest[axes])
                self._steps.learn(axes[0], present - cost)
        harmless = [n for n in np.argsort(costs, kind="stable") if costs[n] <= present]
        if not harmless:
            return errors
        best = harmless[0]
        if len(harmless) > 1:  # Steps on different axes mostly add up.
            joined = self.point
            for n in reversed(harmless):
                joined = np.where(points[n] == self.point, joined, points[n])
            (row,) = yield from erring([joined])
            if self._cost(row) <= costs[best]:
                points[best], rows[best] = joined, row
        self.point = points[best]
        return np.asarray(rows[best])

    def _cost(self, errors: Points) -> float:
        return float((errors * self._weights).sum())

    def _moved(self, axes: Sequence[int], random: Generator) -> Points:
        point = self.point.copy()
        for axis in axes:
            before = point[axis]
            point[axis] = self._steps.moved(axis, before, random)
            if axis in self._cube.next_phases and random.random() < _BORDER_CHANCE:
                following, ratio = self._cube.next_phases[axis]  # It makes up, so later phases stay put.
                point[following] = np.clip(point[following] - ratio * (point[axis] - before), 0, 1)
        return point
