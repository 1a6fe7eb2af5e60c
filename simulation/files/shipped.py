"""The maps, trees and recordings that ship with a game."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from simulation.errors import InputError, reading, unknown
from simulation.files import MapFile, read_text
from simulation.trees import Tree, parse_text


class Example(NamedTuple):
    """A recording that ships with a game. `text` is in a format that `read_recording` takes."""

    name: str
    description: str
    text: str


@cache
def shipped_maps(module: str) -> tuple[MapFile, ...]:
    return tuple(MapFile(name=name, text=text) for name, text in _texts(module, "maps"))


@cache
def shipped_trees(module: str) -> Mapping[str, Tree]:
    return {Path(name).stem: parse_text(text) for name, text in _texts(module, "trees")}


def find_tree(name_or_path: str, built_in: Mapping[str, Tree], read: Callable[[str], Tree]) -> Tree:
    if name_or_path.casefold() in built_in and not Path(name_or_path).is_file():
        return built_in[name_or_path.casefold()]
    if Path(name_or_path).stem == name_or_path and not Path(name_or_path).exists():
        raise InputError(unknown("file or built-in tree", name_or_path, built_in))
    with reading(name_or_path):
        return read(read_text(name_or_path))


def _texts(module: str, folder: str) -> list[tuple[str, str]]:
    """The name and text of each file in a folder beside a game's module."""
    entries = files(module.rpartition(".")[0] or module) / folder
    return sorted((entry.name, entry.read_text("utf-8")) for entry in entries.iterdir())
