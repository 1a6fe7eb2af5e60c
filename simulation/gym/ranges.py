"""The range over which a leaf compares each observed number."""

import math
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from simulation.gym.spaces import NO_BOUND, flattener
from simulation.trees import Key

_SAMPLED_STEPS = 2_000


def spans_of(env: gymnasium.Env[Any, Any], observed: Sequence[Key]) -> list[tuple[float, float]]:
    """Where the environment gives no bound, twice what random play reaches."""
    low, high = np.array([key.bounds for key in observed], float).T
    if isinstance(env.observation_space, spaces.MultiDiscrete):
        high += 1  # Stored trees may compare with this.
    if not np.isfinite([low, high]).all():
        reach = np.array([min(_rounded_up(2 * each), NO_BOUND) for each in _sampled_reach(env, len(low))])
        low, high = np.where(np.isinf(low), -reach, low), np.where(np.isinf(high), reach, high)
    pairs = zip(low.round(3).tolist(), high.round(3).tolist(), strict=True)
    return [(least, most if most > least else least + 1) for least, most in pairs]


def _sampled_reach(env: gymnasium.Env[Any, Any], count: int) -> list[float]:
    flat = flattener(env.observation_space)
    env.action_space.seed(0)
    seen = [flat(env.reset(seed=0)[0])]
    while len(seen) < _SAMPLED_STEPS:
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        seen.append(flat(observation))
        if terminated or truncated:
            env.reset()
    # Faults are for a game to report, which knows their step.
    sound = np.array([[0.0] * count, *(each for each in seen if len(each) == count)], float)
    return [float(each) for each in np.abs(np.nan_to_num(sound, posinf=0, neginf=0)).max(axis=0)]


def _rounded_up(value: float) -> float:
    """To one digit, so that the last bits of arithmetic do not change a leaf's range."""
    unit = 10.0 ** math.floor(math.log10(value)) if value else 1.0
    return max(math.ceil(value / unit), 1) * unit
