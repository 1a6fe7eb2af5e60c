"""Fitting the tree of people's habits to one player: first to their decisions, then to their style.

A point has an entry for each of the tree's numbers: by how many spreads its logarithm is above the usual.
What people have in common is then the standard normal distribution, and each fit starts from the one before.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.game import Game
from simulation.trees import Node, Tree
from simulation.trees.compiler import compile_checked
from simulation.trees.language import SELECTOR, SEQUENCE
from simulation.watching import Habit, Usual, Watched

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]

_NEWTON_STEPS = 6
_DIGITS = 3
_FARTHEST = 4
_PROBE_SPREAD = 0.6
_KEPT_SHARE = 0.8
"""Of what earlier probes showed, in each round. They were made about other points."""


class Belief(NamedTuple):
    point: Vector
    precision: Matrix


@dataclass(frozen=True)
class HabitTree:
    game: Game
    rules: Sequence[Sequence[Habit]]

    @property
    def usual(self) -> Vector:
        values = (value for rule in self.rules for habit in rule for value in habit.numbers.values())
        return np.zeros(sum(isinstance(each, Usual) for each in values))

    def at(self, point: Vector) -> Tree:
        entries = iter(point.tolist())

        def leaf(habit: Habit) -> Node:
            declared = {each.name: each for each in self.game.vocabulary.kind(Node(habit.name)).arguments}
            args: dict[str, float] = {}
            for name, usual in habit.numbers.items():
                value = (
                    usual.value * np.exp(usual.spread * next(entries)) if isinstance(usual, Usual) else usual
                )
                value = min(max(value, declared[name].low), declared[name].high)
                args[name] = round(value) if declared[name].type == "int" else float(f"{value:.{_DIGITS}g}")
            return Node(habit.name, args=tuple(args.items()))

        rules = (tuple(map(leaf, rule)) for rule in self.rules)
        branches = (rule[0] if len(rule) == 1 else Node(SEQUENCE.name, rule) for rule in rules)
        return Tree(Node(SELECTOR.name, tuple(branches)))

    def fitted(self, junctions: Sequence[Watched], caution: float = 1) -> Belief:
        """The likeliest point, if a player takes each way by the exponential of its weight.

        `caution` is how much the usual values count.
        """
        from scipy.special import softmax  # Slow to import, and every command loads this module.

        point = self.usual
        ways, steps = self._weights(point, junctions).shape[1], np.eye(len(point))
        taken = np.concatenate([each.choices.agrees[:, :ways] for each in junctions])
        for _ in range(_NEWTON_STEPS):
            weights = self._weights(point, junctions)
            slopes = [
                self._weights(point + each, junctions) - self._weights(point - each, junctions)
                for each in steps / 2
            ]
            weighed = np.isfinite(weights).any(axis=1)
            figures = np.nan_to_num(np.stack(slopes, axis=2))[weighed]
            chances = softmax(np.nan_to_num(weights[weighed], nan=-np.inf), axis=1)
            figures -= np.einsum("dw,dwn->dn", chances, figures)[:, None]
            precision = caution * steps + np.einsum("dw,dwn,dwm->nm", chances, figures, figures)
            step = np.linalg.solve(precision, figures[taken[weighed]].sum(axis=0) - caution * point)
            point = _tidy(point + np.clip(step, -2, 2), _FARTHEST / caution)
        return Belief(point, precision.round(6))

    def _weights(self, point: Vector, junctions: Sequence[Watched]) -> Matrix:
        program = compile_checked(self.at(point), self.game.vocabulary)
        return np.concatenate([each.weights(program) for each in junctions])


@dataclass(frozen=True)
class StyleFit:
    """Gauss-Newton on errors of style, whose slopes are regressed from probes, since games are noisy."""

    prior: Belief
    point: Vector
    moments: Matrix
    """Sums of products: of the probes and a constant, with the same and the probes' errors."""
    rounds: int = 0

    @classmethod
    def starting_from(cls, prior: Belief) -> "StyleFit":
        return cls(prior, prior.point, np.zeros((1, 1)))

    def probes(self, seed: int, pairs: int) -> Matrix:
        offsets = _PROBE_SPREAD * np.random.default_rng(seed).standard_normal((pairs, len(self.point)))
        return np.concatenate([self.point + offsets, self.point - offsets])

    def after(self, probes: Matrix, errors: Matrix) -> "StyleFit":
        inputs = np.column_stack([probes, np.ones(len(probes))])
        moments = (_KEPT_SHARE * self.moments + inputs.T @ np.column_stack([inputs, errors])).round(6)
        size = inputs.shape[1]
        ridge = np.diag([1.0] * (size - 1) + [0])
        fit = np.linalg.solve(moments[:, :size] + ridge, moments[:, size:])
        slopes, at_zero, (start, precision) = fit[:-1], fit[-1], self.prior
        best = np.linalg.solve(slopes @ slopes.T + precision, precision @ start - slopes @ at_zero)
        stride = max(3 / (self.rounds + 5), 0.15)  # Ever shorter, so that the noise averages out.
        point = _tidy(self.point + stride * (best - self.point), _FARTHEST)
        return StyleFit(self.prior, point, moments, self.rounds + 1)


def _tidy(point: Vector, farthest: float) -> Vector:
    """Rounded, so that machines whose sums differ in the last bit agree."""
    return np.asarray(np.clip(point, -farthest, farthest).round(4))
