"""Importing a game by its exact name. The package decides whether that may be done, and guards it."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from simulation.errors import InputError
from simulation.game import Game
from simulation.gym.policy import PREFIX
from simulation.kit.game import game_of
from simulation.kit.world import World

GAME_FILES = "BT_STUDIO_GAMES"
"""Lists games that need no package, as FILE.py:CLASS with commas between."""
_GROUP = "bt_studio.games"


@cache
def installed() -> dict[str, EntryPoint]:
    """Ours come first, and keep their names whatever else is installed."""
    found: dict[str, EntryPoint] = {}
    listed = [*_listed_files(), *entry_points(group=_GROUP)]
    for entry in sorted(listed, key=lambda each: (not is_ours(each), each.name)):
        found.setdefault(entry.name, entry)
    return found


def _listed_files() -> Iterator[EntryPoint]:
    for place in filter(None, map(str.strip, os.environ.get(GAME_FILES, "").split(","))):
        yield entry_in_file(place)


def entry_in_file(place: str) -> EntryPoint:
    """From FILE.py:CLASS, or FILE.py for a class that is named after its file. It reads any path."""
    file, _, name = place.partition(".py:")
    path = Path(file).expanduser().resolve()
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    return EntryPoint(name_for(name) or path.stem, f"{path.stem}:{name or class_name(path.stem)}", _GROUP)


def named_or_added(game: str) -> str:
    """The name of a game that a user gave by its name or by its file."""
    return add_file(game) if re.search(r"\.py(:\w+)?$", game) else game


def add_file(place: str) -> str:
    """List one more file, for this process and its hosts. Returns its game's name."""
    if not Path(file := place.partition(".py:")[0].removesuffix(".py") + ".py").expanduser().is_file():
        raise InputError("there is no such file", source=file)
    os.environ[GAME_FILES] = f"{place},{os.environ.get(GAME_FILES, '')}"
    installed.cache_clear()
    return entry_in_file(place).name


def class_name(game: str) -> str:
    return game.title().replace("_", "")


def name_for(declared: str) -> str:
    """The game of the class `BankJob` is `bank_job`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", declared).lower()


def is_ours(entry: EntryPoint) -> bool:
    return entry.value.startswith("simulation.")


def imported_game(name: str) -> type[Game]:
    if name.startswith(PREFIX):
        from simulation.gym.world import registered_world  # Gymnasium is optional.

        return game_of(name, registered_world(name.removeprefix(PREFIX)))
    return declared_game(name, installed()[name].load())


def declared_game(name: str, declared: object) -> type[Game]:
    if isinstance(declared, type) and issubclass(declared, World):
        return game_of(name, declared)
    if callable(declared) and (not isinstance(declared, type) or hasattr(declared, "reset")):
        from simulation.gym.world import world_of

        return game_of(name, world_of(name, declared))
    return _checked(name, declared)


def try_importing(name: str) -> None:
    """For a host, which may not survive it."""
    game = imported_game(name)()
    game.vocabulary.check(game.built_in_trees()[game.baseline])
    game.check_opponent(None)


def _checked(name: str, declared: object) -> type[Game]:
    if not (isinstance(declared, type) and issubclass(declared, Game)):
        raise InputError("it should be a subclass of Solo, Duel, Squad or Game, or make a gymnasium.Env")
    if declared.name != name:
        raise InputError(f"it calls itself '{declared.name}', and should have its entry point's name")
    return declared
