"""Checking a world's attributes and methods, so that a slip is named before anything is played."""

import inspect
import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from numbers import Real
from typing import Any

from simulation.errors import InputError, quoted
from simulation.kit.leaves import place_of
from simulation.kit.moves import MAX_MOVES, move_set
from simulation.kit.world import Duel, Solo, Squad, World
from simulation.schema import Schema
from simulation.trees.text import NAME_PATTERN

MAX_TICKS = 100_000
MAX_AGENTS = 32


def check_outline(world: type[World]) -> None:
    is_squad = issubclass(world, Squad)
    for name, (holds, wanted) in (_ATTRIBUTES | (_SQUAD_ATTRIBUTES if is_squad else {})).items():
        if not holds(getattr(world, name, None)):
            raise InputError(f"its {name} should be {wanted}")
    for move in world.moves if issubclass(world.moves, IntEnum) else ():
        if not _is_name(move.name):
            raise InputError(f"its move {quoted(move.name)} should be named in one word, as a leaf is")
    for name in ("start", "step"):
        if getattr(world, name, None) in (None, getattr(Solo, name), getattr(Duel, name)):
            raise InputError(f"it has no method {name}")
    calls = {
        "__init__": (),
        "start": ("seed", "level") if takes_levels(world) else ("seed",),
        "step": ("first", "second") if issubclass(world, Duel) else ("moves",) if is_squad else ("move",),
        "draw": (),
    }
    for name, parameters in (calls | ({"active": ("me",)} if is_squad else {})).items():
        if not _takes(getattr(world, name), 1 + len(parameters)):
            wanted = ", ".join(("self", *parameters))
            raise InputError(f"its method {name} should take ({wanted}){place_of(getattr(world, name))}")


def takes_levels(world: type[World]) -> bool:
    return not _takes(world.start, 2) and (hasattr(world, "levels") or _takes(world.start, 3))


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(NAME_PATTERN, value))


def _is_positive(value: Any) -> bool:
    return isinstance(value, Real) and float(value) > 0


def _are_texts(trees: Any, depth: int = 2) -> bool:
    if not (depth and isinstance(trees, Mapping)):
        return False
    return all(isinstance(each, str) or _are_texts(each, depth - 1) for each in trees.values())


def _are_agents(agents: Any) -> bool:
    if isinstance(agents, tuple | list):
        return all(map(_is_name, agents)) and _are_agents(len(agents))
    return isinstance(agents, int) and 0 < agents <= MAX_AGENTS


_Checks = dict[str, tuple[Callable[[Any], bool], str]]
_ATTRIBUTES: _Checks = {
    "moves": (
        lambda moves: move_set(moves) is not None,
        f"an IntEnum of 1 to {MAX_MOVES} members, or made by parts()",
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
    "trees": (_are_texts, "a dictionary of names and trees' texts"),
    "settings": (
        lambda settings: isinstance(settings, type) and issubclass(settings, Schema),
        "a subclass of simulation.kit.Settings",
    ),
}
_SQUAD_ATTRIBUTES: _Checks = {
    "agents": (_are_agents, f"a number from 1 to {MAX_AGENTS}, or a one-word role for each agent"),
    "team": (
        lambda team: (
            isinstance(team, Mapping)
            and all(str(name).isidentifier() and kind in (bool, int, float) for name, kind in team.items())
        ),
        "a dictionary of names, each with bool, int or float",
    ),
}
