"""Making a tree weaker by degrees: now and then it lets a tick pass, as a slower player would."""

from collections.abc import Sequence
from dataclasses import replace
from math import expm1, log1p
from typing import NamedTuple

import numpy as np

from simulation.schema import Schema
from simulation.trees import Node, Tree

FIRST_TRIED = (0, 0.15, 0.4, 0.7, 0.9, 0.98)
"""Shares of the ticks. The last is the most."""


class Sample(Schema):
    """Some games at one share of lapses."""

    lapses: float
    games: int
    value: float
    """The share won, or the mean score."""
    score: float
    closeness: float


class Estimate(NamedTuple):
    lapses: float
    value: float
    score: float
    closeness: float


def with_lapses(tree: Tree, share: float) -> Tree:
    if not share:
        return tree
    weights = (round(1 - share, 4), share)
    return replace(tree, root=Node("random_selector", (tree.root, Node("succeed")), (("weights", weights),)))


def estimate(samples: Sequence[Sample], target: float) -> Estimate:
    """The lapses that come nearest to `target`, by centred isotonic regression: more never help."""
    from scipy.optimize import isotonic_regression  # Here, or every command would wait for SciPy.

    ordered = sorted(samples, key=lambda each: (each.lapses, each.value))  # Equal lapses then pool.
    rows = np.array([[-log1p(-each.lapses), each.value, each.score, each.closeness] for each in ordered])
    games = np.array([each.games for each in ordered])
    starts = isotonic_regression(rows[:, 1], weights=games, increasing=False).blocks[:-1]
    centres = np.add.reduceat(rows * games[:, None], starts) / np.add.reduceat(games, starts)[:, None]
    if target >= centres[0, 1]:
        first = rows[:, 0] == 0
        return Estimate(0, *np.average(rows[first, 1:], axis=0, weights=games[first]).tolist())
    slowness, *rest = (float(np.interp(-target, -centres[:, 1], column)) for column in centres.T)
    return Estimate(round(-expm1(-slowness), 4), *rest)
