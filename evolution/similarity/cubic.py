"""The paper's own algorithm for the metric, to check and time ours against."""

import numpy as np
from numpy.typing import ArrayLike

from evolution.similarity.kernels import Floats
from evolution.similarity.metric import MAX_SNAPSHOTS, similarity_matrix
from simulation.jit import entry_kernel


def cubic_similarity(context: ArrayLike, evaluated: ArrayLike) -> float:
    """Prefix sums along the diagonals, then every run on every diagonal."""
    columns = np.ascontiguousarray(similarity_matrix(context, evaluated, MAX_SNAPSHOTS).T)
    best = np.zeros(len(columns) + 1)
    _every_run(columns, np.zeros(np.add(columns.shape, 1)), best)
    return float(best[-1]) / max(len(columns), 1) ** 3


@entry_kernel
def _every_run(columns: Floats, sums: Floats, best: Floats) -> None:
    rows = columns.shape[1]
    for stop in range(1, len(best)):
        for row in range(rows):
            sums[stop, row + 1] = sums[stop - 1, row] + columns[stop - 1, row]
        for start in range(max(stop - rows, 0), stop):
            before, after = sums[start], sums[stop, stop - start :]
            most = 0.0
            for row in range(len(after)):
                most = max(most, after[row] - before[row])
            best[stop] = max(best[stop], best[start] + (stop - start) ** 2 * most)
