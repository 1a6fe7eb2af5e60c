"""Checking a world's attributes and methods, so that a slip is named before anything is played."""

import inspect
import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from numbers import Real
from typing import Any

from simulation.errors import InputError, quoted
from simulation.kit.world import Duel, Solo, World
from simulation.schema import Schema
from simulation.trees.text import NAME_PATTERN

MAX_TICKS = 100_000
MAX_MOVES = 250


def check_outline(world: type[World]) -> None:
    for name, (holds, wanted) in _ATTRIBUTES.items():
        if not holds(getattr(world, name, None)):
            raise InputError(f"its {name} should be {wanted}")
    for move in world.moves:
        if not re.fullmatch(NAME_PATTERN, move.name):
            raise InputError(f"its move {quoted(move.name)} should be named in one word, as a leaf is")
    for name in ("start", "step"):
        if getattr(world, name, None) in (None, getattr(Solo, name), getattr(Duel, name)):
            raise InputError(f"it has no method {name}")
    moves = ("first", "second") if issubclass(world, Duel) else ("move",)
    for name, parameters in {"__init__": (), "start": ("seed",), "step": moves, "draw": ()}.items():
        _check_call(world, name, ("self", *parameters))


def _check_call(world: type[World], name: str, parameters: tuple[str, ...]) -> None:
    try:
        inspect.signature(getattr(world, name)).bind(*parameters)
    except TypeError:
        raise InputError(f"its method {name} should take ({', '.join(parameters)})") from None


def _extends(value: Any, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base)


def _is_positive(value: Any) -> bool:
    return isinstance(value, Real) and float(value) > 0


_ATTRIBUTES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "moves": (
        lambda moves: _extends(moves, IntEnum) and 0 < len(moves) <= MAX_MOVES,
        f"an IntEnum of 1 to {MAX_MOVES} members",
    ),
    "tick_limit": (
        lambda ticks: isinstance(ticks, int) and 0 < ticks <= MAX_TICKS,
        f"a whole number from 1 to {MAX_TICKS:,}",
    ),
    "held_out_games": (lambda games: isinstance(games, int) and games > 0, "a whole number above 0"),
    "ticks_per_second": (_is_positive, "a number above 0"),
    "size": (
        lambda size: isinstance(size, tuple | list) and len(size) == 2 and all(map(_is_positive, size)),
        "(width, height), both above 0",
    ),
    "trees": (
        lambda trees: isinstance(trees, Mapping) and all(isinstance(text, str) for text in trees.values()),
        "a dictionary of names and trees' texts",
    ),
    "settings": (lambda settings: _extends(settings, Schema), "a subclass of simulation.kit.Settings"),
}
