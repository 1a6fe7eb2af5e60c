"""Ensemble Kalman inversion: a quick way to the right region when there is a timeline to match.

A fitness says one thing about a game, but its residuals say hundreds: too many farms early, too few knights
late. Regressing the parameters on them shows where each member would have had none.
"""

import numpy as np
from numpy.random import Generator

from evolution.searches.tuners.cube import Points

_DAMPING = 3  # With less, the members follow chance correlations and collapse onto a wrong point.
_JITTER = 0.3
_SMALLEST_SCALE = 0.02


def next_ensemble(points: Points, residuals: Points, random: Generator) -> Points:
    errors = np.sign(residuals) * np.sqrt(np.abs(residuals))  # So that one lost battle does not decide all.
    errors /= np.sqrt((errors**2).mean(axis=0)) + _SMALLEST_SCALE
    spread = errors - errors.mean(axis=0)
    products = spread @ spread.T
    damping = _DAMPING * np.trace(products) / len(points) or 1
    weights = np.linalg.solve(products + damping * np.eye(len(points)), points - points.mean(axis=0))
    moved = points - errors @ (spread.T @ weights)
    moved += _JITTER * moved.std(axis=0) * random.normal(size=moved.shape)
    return np.asarray(np.clip(1 - np.abs(1 - np.abs(moved)), 0, 1))  # Reflected at the cube's faces.
