"""An environment as a world of the kit."""

import inspect
import math
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache, partial
from importlib import import_module
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces

from simulation.errors import InputError, quoted, unknown
from simulation.gym.known import KNOWN, Known
from simulation.gym.leaves import leaves_of
from simulation.gym.naming import split_name
from simulation.gym.pictures import SIZE, fitted, gauges
from simulation.gym.policy import IMPORTING, listed
from simulation.gym.ranges import spans_of
from simulation.gym.spaces import builder, count_of, flattener, keys_of
from simulation.kit import Shape, Solo, parts
from simulation.kit.moves import MAX_MOVES, MAX_PARTS
from simulation.kit.outline import MAX_TICKS
from simulation.kit.world_rules import SCORE
from simulation.trees import Key
from simulation.trees.expressions import RESERVED_WORDS

Env = gymnasium.Env[Any, Any]
MAX_OBSERVATIONS = 256
_TICKS_WITHOUT_A_LIMIT = 1_000
_WIDEST_ACTION = 1_000
"""In place of no bound."""


class Environment(Solo):
    """The score is the episode's return. A process plays one game at a time, so its games share `env`."""

    env: ClassVar[Env]
    drawing_env: ClassVar[Callable[[], Env]]
    flat: ClassVar[Callable[[Any], list[float]]]
    action_of: ClassVar[Callable[[Any], Any]]
    """What `env.step` takes for a move."""
    known: ClassVar[Known]
    spans: ClassVar[list[tuple[float, float]]]
    size = SIZE
    narrow_seeds = True
    held_out_games = 100
    studio_defaults = {"population": 48, "generations": 10, "games": 64, "max_nodes": 25}

    now: list[float] = []
    steps = 0
    is_drawn = False

    def start(self, seed: int) -> None:
        self.observe(self._own_env().reset(seed=seed)[0])
        self._step = self._own_env().step

    def start_drawn(self, seed: int) -> None:
        """A render mode makes some environments many times slower, so only a drawn game has one."""
        self.is_drawn = not self.known.picture
        self.start(seed)

    def step(self, move: Any) -> None:
        observation, reward, terminated, truncated, _ = self._step(self.action_of(move))  # type: ignore[call-arg,misc,unused-ignore]
        self.steps += 1
        self.observe(observation)
        self.score += float(reward)
        if not math.isfinite(self.score):
            raise InputError(f"its reward at step {self.steps:,} is {reward}, which is not a finite number")
        self.over = terminated or truncated

    def observe(self, observation: Any) -> None:
        try:
            now = self.flat(observation)  # type: ignore[call-arg,misc,unused-ignore]
            is_sound = math.isfinite(sum(now)) and len(now) == len(self.spans)
        except (TypeError, ValueError, LookupError):
            now, is_sound = [], False
        if not is_sound:
            self._refuse(observation, now)
        self.before, self.now = self.now or now, now

    def draw(self) -> Iterable[Shape]:
        if self.known.picture:
            return self.known.picture(self.now)
        try:
            if self._own_env().render_mode == "rgb_array":
                return [fitted(np.asarray(self._own_env().render(), np.uint8))]
        except gymnasium.error.DependencyNotInstalled:
            pass
        return gauges(self.known.observations, self.now, self.spans)

    def __getstate__(self) -> object:
        """A copy is only looked at, and an environment may not allow one."""
        return {name: value for name, value in vars(self).items() if name != "_step"}

    def _own_env(self) -> Env:
        return type(self).drawing_env() if self.is_drawn else self.env

    def _refuse(self, observation: Any, now: list[float]) -> None:
        when = f"at step {self.steps:,}" if self.steps else "on reset"
        if len(now) != len(self.spans):
            raise InputError(f"its observation {when}, {quoted(observation)}, does not fit its space")
        for name, value in zip(self.known.observations, now, strict=True):
            if not math.isfinite(value):
                raise InputError(f"its observation {name} {when} is {value}, which is not a finite number")


@cache
def registered_world(name: str) -> type[Environment]:
    """From an id with any arguments."""
    identifier, arguments = split_name(name)
    for module in listed(IMPORTING):
        import_module(module)
    if identifier not in gymnasium.registry:
        raise InputError(unknown("environment", identifier, gymnasium.registry))
    if "render_mode" in arguments:
        raise InputError("leave out render_mode: the studio asks for one when it draws")
    names = arguments.pop("observation_names", ()), arguments.pop("action_names", ())
    return world_of(name, partial(_made, identifier, **arguments), *names)


def world_of(
    title: str,
    make: Callable[..., Env],
    observation_names: Sequence[str] = (),
    action_names: Sequence[str] = (),
) -> type[Environment]:
    """Raises InputError, with the reason, for an environment that a tree cannot play."""
    env = make()
    if not isinstance(env, gymnasium.Env):
        raise InputError(f"it should return a gymnasium.Env, not {quoted(env)}")
    known = KNOWN.get(env.spec.name if env.spec else "", Known())
    observed = _observed(env, observation_names or env.metadata.get("observation_names", ()), known)
    if env.observation_space != env.unwrapped.observation_space:
        known = known._replace(picture=None)
    moves = _moves(env, action_names or env.metadata.get("action_names", ()), known, observed)
    spans = spans_of(env, observed)
    is_discrete = isinstance(env.action_space, spaces.Discrete)
    declarations = {
        "title": title,
        "env": env,
        "drawing_env": staticmethod(cache(partial(_drawing_env, env, make))),
        "flat": staticmethod(flattener(env.observation_space)),
        "action_of": staticmethod(int if is_discrete else builder(env.action_space)),
        "known": known._replace(observations=[key.name for key in observed]),
        "spans": spans,
        "moves": moves,
        "tick_limit": min(_step_limit(env), MAX_TICKS),
        "ticks_per_second": max(round(env.metadata.get("render_fps") or 30), 1),
    }
    leaves = {f"_leaf_{n}": leaf for n, leaf in enumerate(leaves_of(observed, spans))}
    return type(re.sub(r"\W", "", title), (Environment,), declarations | leaves)


def _made(identifier: str, **arguments: Any) -> Env:
    with warnings.catch_warnings(action="ignore"):  # They are about newer versions, in every process.
        try:
            return gymnasium.make(identifier, **{"disable_env_checker": True, **arguments})
        except TypeError as error:
            if not arguments:
                raise
            raise InputError(str(error).partition(" was raised from")[0]) from None


def _drawing_env(env: Env, make: Callable[..., Env]) -> Env:
    if env.render_mode or "rgb_array" not in env.metadata.get("render_modes", ()):
        return env
    try:
        inspect.signature(make).bind(render_mode="rgb_array")
    except TypeError:
        return env
    return make(render_mode="rgb_array")


def _step_limit(env: Any) -> int:
    return (env.spec and env.spec.max_episode_steps) or _TICKS_WITHOUT_A_LIMIT


def _observed(env: Env, names: Sequence[str], known: Known) -> list[Key]:
    count = _counted(env.observation_space, "observation")
    if not 0 < count <= MAX_OBSERVATIONS:
        raise InputError(
            f"it observes {count:,} numbers, and a search can use 1 to {MAX_OBSERVATIONS}; for an image, "
            "wrap it in a gymnasium.ObservationWrapper that gives the few that matter, such as positions"
        )
    keys = list(keys_of(env.observation_space, "obs"))
    chosen = _names(
        "observation", [key.name for key in keys], names, known.observations, {SCORE, *RESERVED_WORDS}
    )
    return [replace(key, name=name) for key, name in zip(keys, chosen, strict=True)]


def _moves(env: Env, names: Sequence[str], known: Known, observed: Sequence[Key]) -> Any:
    space, count = env.action_space, _counted(env.action_space, "action")
    if isinstance(space, spaces.Discrete):
        if space.n > MAX_MOVES:
            raise InputError(f"it has {space.n:,} actions, and at most {MAX_MOVES} are supported")
        chosen = _names("action", [f"action_{n}" for n in range(space.n)], names, known.actions, set())
        return IntEnum("Move", {name: value for value, name in enumerate(chosen, int(space.start))})
    if not 0 < count <= MAX_PARTS:
        raise InputError(f"its action has {count:,} numbers, and 1 to {MAX_PARTS} are supported")
    keys, taken = list(keys_of(space, "action")), {SCORE, *RESERVED_WORDS, *(key.name for key in observed)}
    chosen = _names("action", [key.name for key in keys], names, known.parts, taken)
    return parts(**{name: _bounded(key) for name, key in zip(chosen, keys, strict=True)})


def _bounded(key: Key) -> Key:
    low, high = key.bounds or (0, 0)
    bounds = (
        low if low > -math.inf else min(high, 0) - _WIDEST_ACTION,
        high if high < math.inf else max(low, 0) + _WIDEST_ACTION,
    )
    return replace(key, help="A part of the action.", bounds=bounds)


def _counted(space: spaces.Space[Any], what: str) -> int:
    try:
        return count_of(space)
    except InputError as error:
        raise InputError(f"in its {what}, {error.cause}; wrap the environment so that it has one") from None


def _names(what: str, usual: list[str], given: Any, known: Sequence[str], taken: set[str]) -> list[str]:
    """A user's names must do as they are. The others give way to those that are taken."""
    if given:
        words = list(given) if isinstance(given, list | tuple) else [given]
        if len(words) != len(usual):
            raise InputError(f"{what}_names should list {len(usual)} names, not {len(words)}")
        for number, word in enumerate(words):
            if not re.fullmatch(r"[A-Za-z]\w*", str(word)) or word in taken or word in words[:number]:
                raise InputError(f"{quoted(word)} in {what}_names should be one word that is not yet taken")
        return words
    names: list[str] = []
    for name in known if len(known) == len(usual) else usual:
        while name in taken or name in names:
            name = f"{what}_{name}"
        names.append(name)
    return names
