"""An environment as a world of the kit."""

import math
import re
import warnings
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces

from simulation.errors import InputError, unknown
from simulation.gym.known import KNOWN, Known
from simulation.gym.leaves import leaves_of
from simulation.gym.pictures import SIZE, fitted, gauges
from simulation.gym.policy import IMPORTING, listed
from simulation.kit import Shape, Solo
from simulation.kit.outline import MAX_MOVES, MAX_TICKS

MAX_OBSERVATIONS = 256
_TICKS_WITHOUT_A_LIMIT = 1_000
_SAMPLED_STEPS = 2_000
_WIDEST_BOUND = 1e6  # Some environments write the largest float for "no bound".


class Environment(Solo):
    """The score is the episode's return. A process plays one game at a time, so its games share `env`."""

    env: ClassVar[gymnasium.Env[Any, Any]]
    known: ClassVar[Known]
    bounds: ClassVar[list[tuple[float, float]]]
    size = SIZE
    held_out_games = 100
    studio_defaults = {"population": 48, "generations": 24, "games": 32}

    def start(self, seed: int) -> None:
        self.now: list[float] = np.asarray(self.env.reset(seed=seed)[0], float).tolist()
        self.before = self.now

    def step(self, move: IntEnum) -> None:
        observation, reward, terminated, truncated, _ = self.env.step(int(move))
        self.before, self.now = self.now, np.asarray(observation, float).tolist()
        self.score += float(reward)
        self.over = terminated or truncated

    def draw(self) -> Iterable[Shape]:
        if self.known.picture:
            return self.known.picture(self.now)
        try:
            if self.env.render_mode:
                return [fitted(np.asarray(self.env.render(), np.uint8))]
        except gymnasium.error.DependencyNotInstalled:
            pass
        return gauges(self.known.observations, self.now, self.bounds)


@cache
def world_of(identifier: str) -> type[Environment]:
    """Raises InputError, with the reason, for an environment that a tree cannot play."""
    env = _made(identifier)
    actions, count = _checked_actions(env.action_space), _checked_observations(env.observation_space)
    known = KNOWN.get(identifier.rpartition("-v")[0]) or Known(
        [f"obs_{n}" for n in range(count)], [f"action_{n}" for n in range(len(actions))]
    )
    bounds = _bounds(env)
    declarations = {
        "title": identifier,
        "env": env,
        "known": known,
        "bounds": bounds,
        "moves": IntEnum("Move", dict(zip(known.actions, actions, strict=True))),
        "tick_limit": min((env.spec and env.spec.max_episode_steps) or _TICKS_WITHOUT_A_LIMIT, MAX_TICKS),
        "ticks_per_second": max(round(env.metadata.get("render_fps") or 30), 1),
    }
    return type(
        re.sub(r"\W", "", identifier), (Environment,), declarations | leaves_of(known.observations, bounds)
    )


def _made(identifier: str) -> gymnasium.Env[Any, Any]:
    for module in listed(IMPORTING):
        import_module(module)
    if identifier not in gymnasium.registry:
        raise InputError(unknown("environment", identifier, gymnasium.registry))
    with warnings.catch_warnings(action="ignore"):  # They are about newer versions, in every process.
        env = gymnasium.make(identifier, disable_env_checker=True)
        if "rgb_array" not in env.metadata.get("render_modes", ()):
            return env
        env.close()
        return gymnasium.make(identifier, disable_env_checker=True, render_mode="rgb_array")


def _checked_actions(space: spaces.Space[Any]) -> range:
    if not isinstance(space, spaces.Discrete):
        kind = "continuous" if isinstance(space, spaces.Box) else f"a {type(space).__name__}"
        raise InputError(f"its actions are {kind}, and a tree needs a Discrete few to pick from")
    if space.n > MAX_MOVES:
        raise InputError(f"it has {space.n:,} actions, and at most {MAX_MOVES} are supported")
    return range(space.start, space.start + space.n)


def _checked_observations(space: spaces.Space[Any]) -> int:
    if not isinstance(space, spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary):
        raise InputError(f"its observation is a {type(space).__name__}, and not a vector of numbers")
    if len(space.shape) != 1:
        raise InputError(f"its observation has the shape {space.shape}, and is not a vector")
    if not 0 < space.shape[0] <= MAX_OBSERVATIONS:
        raise InputError(f"it observes {space.shape[0]:,} numbers, and 1 to {MAX_OBSERVATIONS} are supported")
    return space.shape[0]


def _bounds(env: gymnasium.Env[Any, Any]) -> list[tuple[float, float]]:
    """Each observation's range. Where the environment gives none, twice what random play reaches."""
    space: Any = env.observation_space
    if isinstance(space, spaces.MultiBinary):
        return [(0.0, 1.0)] * space.shape[0]
    ends = (
        (space.low, space.high) if isinstance(space, spaces.Box) else (space.start, space.start + space.nvec)
    )
    low, high = np.array(ends, float)
    if max(-low.min(), high.max()) > _WIDEST_BOUND:
        reach = np.array([min(_rounded_up(2 * each), _WIDEST_BOUND) for each in _sampled_reach(env)])
        low, high = np.where(low < -_WIDEST_BOUND, -reach, low), np.where(high > _WIDEST_BOUND, reach, high)
    pairs = zip(low.round(3).tolist(), high.round(3).tolist(), strict=True)
    return [(least, most if most > least else least + 1) for least, most in pairs]


def _sampled_reach(env: gymnasium.Env[Any, Any]) -> list[float]:
    env.action_space.seed(0)
    seen = [np.abs(env.reset(seed=0)[0])]
    while len(seen) < _SAMPLED_STEPS:
        observation, _, terminated, truncated, _ = env.step(env.action_space.sample())
        seen.append(np.abs(observation))
        if terminated or truncated:
            env.reset()
    return [float(each) for each in np.nan_to_num(seen).max(axis=0)]


def _rounded_up(value: float) -> float:
    """To one digit, so that the last bits of arithmetic do not change a leaf's range."""
    unit = 10.0 ** math.floor(math.log10(value)) if value else 1.0
    return max(math.ceil(value / unit), 1) * unit
