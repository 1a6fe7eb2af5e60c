"""How far a mean of some games can be trusted."""

from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

FEWEST_FOR_AN_INTERVAL = 30


def effective_games(weights: ArrayLike) -> float:
    """Kish's effective sample size: a game played k times is one observation of weight k."""
    return float(np.sum(weights) ** 2 / np.square(weights).sum())


def mean_interval(
    values: NDArray[np.float64], weights: NDArray[np.int64] | None = None
) -> tuple[float, float] | None:
    """Student's 95% interval. Scores are skewed, so a small sample gets none."""
    games = len(values) if weights is None else effective_games(weights)
    if games < FEWEST_FOR_AN_INTERVAL:
        return None
    z = NormalDist().inv_cdf(0.975)
    t = z + (z**3 + z) / (4 * (games - 1))  # Fisher's expansion.
    mean = np.average(values, weights=weights)
    margin = t * (np.average((values - mean) ** 2, weights=weights) / (games - 1)) ** 0.5
    return float(mean - margin), float(mean + margin)
