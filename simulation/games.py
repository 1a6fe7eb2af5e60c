"""Finding games through the `bt_studio.games` entry points."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from simulation.errors import InputError, known_name
from simulation.files import MapFile, read_maps
from simulation.game import Game
from simulation.schema import Json


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="bt_studio.games")}


def game_names() -> list[str]:
    return sorted(_entry_points())


def game_class(name: str) -> type[Game]:
    found: type[Game] = _entry_points()[known_name("game", name, game_names(), field="game")].load()
    return found


def load_game(name: str, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> Game:
    return game_class(name)(settings, maps)


def find_maps(name_or_path: str) -> tuple[MapFile, ...]:
    """The maps in a file or a folder, or else a built-in one. It reads any path: not for the web."""
    for game in () if os.access(name_or_path, os.F_OK) else game_names():
        with suppress(InputError):
            return (game_class(game).built_in_map(name_or_path),)
    return read_maps(name_or_path)
