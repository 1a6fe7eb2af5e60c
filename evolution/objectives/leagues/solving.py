"""From a league's payoffs: which strategies to play, and whom to train against."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

_SMALLEST_SHARE = 0.05
_MEAN_COUNTS = 0.2
"""Beside the worst case. It settles ties, and leans to strategies that are good all round."""


class Solution(NamedTuple):
    shares: Values
    """Of the rows."""
    pressure: Values
    """Of the columns: the mix that does best against those shares."""


def safest_mix(payoffs: Values, most: int) -> Solution:
    """The mix of at most so many rows whose worst column is best. The least used rows are dropped in turn."""
    if most == 1:
        row = int(np.argmax(payoffs.min(axis=1) + _MEAN_COUNTS * payoffs.mean(axis=1)))
        return Solution(np.eye(len(payoffs))[row], _solved(payoffs, np.arange(len(payoffs))).pressure)
    rows = np.arange(len(payoffs))
    while True:
        solution = _solved(payoffs, rows)
        used = np.flatnonzero(solution.shares > 1e-9)
        least = used[np.argmin(solution.shares[used])]
        if len(used) <= most and solution.shares[least] >= _SMALLEST_SHARE:
            return solution
        rows = rows[rows != least]


def _solved(payoffs: Values, rows: NDArray[np.int64]) -> Solution:
    from scipy.optimize import linprog  # Here, or every command would wait for SciPy.

    table, columns = payoffs[rows], payoffs.shape[1]
    found = linprog(
        [*(-_MEAN_COUNTS * table.mean(axis=1)), -1],
        A_ub=np.column_stack([-table.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[*np.ones(len(rows)), 0]],
        b_eq=[1],
        bounds=[*[(0, 1)] * len(rows), (None, None)],
    )
    shares = np.zeros(len(payoffs))
    shares[rows] = found.x[:-1]
    return Solution(shares, np.abs(found.ineqlin.marginals))


def places(weights: Values, count: int, random: Random) -> list[int]:
    """So many positions, each as often as its weight says, to within one."""
    marks = (np.arange(count) + random.random()) / count
    edges = np.cumsum(weights) / weights.sum()
    return [min(int(each), len(weights) - 1) for each in np.searchsorted(edges, marks, side="right")]
