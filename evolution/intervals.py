"""How far a mean of some games can be trusted."""

from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

FEWEST_FOR_AN_INTERVAL = 30


def mean_interval(values: NDArray[np.float64]) -> tuple[float, float] | None:
    """Student's 95% interval. Scores are skewed, so a small sample gets none."""
    if len(values) < FEWEST_FOR_AN_INTERVAL:
        return None
    z = NormalDist().inv_cdf(0.975)
    t = z + (z**3 + z) / (4 * (len(values) - 1))  # Fisher's expansion.
    margin = t * values.std(ddof=1) / len(values) ** 0.5
    return float(values.mean() - margin), float(values.mean() + margin)
