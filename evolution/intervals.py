"""How far a mean of some games can be trusted."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

FEWEST_FOR_AN_INTERVAL = 30


def effective_games(weights: ArrayLike) -> float:
    """Kish's effective sample size: a game played k times is one observation of weight k."""
    return float(np.sum(weights) ** 2 / np.square(weights).sum())


def student_t(degrees_of_freedom: float) -> float:
    """How many standard errors a 95% interval reaches each way."""
    from scipy.special import stdtrit  # Here, or every command would wait for SciPy.

    return float(stdtrit(degrees_of_freedom, 0.975))


def mean_interval(
    values: NDArray[np.float64], weights: NDArray[np.int64] | None = None
) -> tuple[float, float] | None:
    """Student's 95% interval. Scores are skewed, so a small sample gets none."""
    games = len(values) if weights is None else effective_games(weights)
    if games < FEWEST_FOR_AN_INTERVAL:
        return None
    mean = np.average(values, weights=weights)
    margin = student_t(games - 1) * (np.average((values - mean) ** 2, weights=weights) / (games - 1)) ** 0.5
    return float(mean - margin), float(mean + margin)
