"""Reading and checking the options that commands share."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from bt_studio.exports.files import new_file
from evolution.rivals import SELF, Rival, named_rival, rival, split_names
from evolution.settings import split_settings
from simulation.errors import InputError, quoted
from simulation.files import MapFile, maps_in_range
from simulation.game import Game
from simulation.games import find_maps, game_class
from simulation.recording import Seed
from simulation.schema import Schema
from simulation.trees import Tree, to_json, to_text

Options = Mapping[str, Any]


class Numbers(Schema):
    seed: Seed = 0
    threads: int | None = Field(default=None, ge=1, le=1_024)
    games: int = Field(default=1, ge=1, le=5_000_000)


def numbers(options: Options) -> Numbers:
    return Numbers.checked({name: options[name] for name in Numbers.model_fields if name in options})


def settings(options: Options) -> dict[str, str]:
    return {key.casefold(): value for key, value in pairs(options, "set").items()}


def limits(options: Options) -> dict[str, str]:
    return pairs(options, "narrow") | pairs(options, "fix")


def pairs(options: Options, option: str) -> dict[str, str]:
    found = {}
    for pair in options[option]:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise InputError(f"should be KEY=VALUE, not {quoted(pair)}", field=f"--{option}")
        found[key.strip()] = value.strip()
    return found


def maps(options: Options) -> tuple[MapFile, ...]:
    return () if options["maps"] is None else find_maps(options["maps"])


def game(options: Options) -> Game:
    kind = game_class(options["game"])
    (values,) = split_settings(settings(options), kind.Settings)
    return kind(
        values, maps_in_range(maps(options) or kind.built_in_maps(), options.get("map_range"), "--map-range")
    )


def opponent(options: Options, game: Game) -> tuple[str, Tree | None]:
    """The opponent's name, and its tree if that is in a file."""
    return _opponent(options["opponent"], game)


def rivals(options: Options, game: Game) -> list[Rival]:
    return [rival(game, *_opponent(each, game)) for each in _opponents_named(options)]


def run_rivals(options: Options, game: Game) -> list[Rival]:
    """Those that are named, of which one may be the run itself."""
    return [
        named_rival(game, each) if each.casefold() == SELF.name else rival(game, *_opponent(each, game))
        for each in filter(None, _opponents_named(options))
    ]


def _opponents_named(options: Options) -> list[str | None]:
    given = options.get("opponent")
    return [given] if given and os.path.isfile(given) else split_names(given)  # noqa: PTH113


def _opponent(given: str | None, game: Game) -> tuple[str, Tree | None]:
    if given and given.casefold() not in game.opponents and (os.path.isfile(given) or Path(given).suffix):  # noqa: PTH113
        with game.reading_opponent() as opposing:
            return Path(given).stem, opposing.load_tree(given)
    return game.opponent_name(given), None


def output(options: Options) -> Path | None:
    """The `--out` path, checked before any work is spent on it."""
    if options["out"] is None:
        return None
    path = Path(options["out"])
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name that is too long.)
        raise InputError("is a folder; name a file", source=str(path))
    if not os.access(path.parent, os.F_OK):
        raise InputError("cannot be written: its folder does not exist", source=str(path))
    changed = [path] if _is_stream(path) else [path, Path(os.path.realpath(path)).parent]
    if any(os.access(each, os.F_OK) and not os.access(each, os.W_OK) for each in changed):
        raise InputError("cannot be written: permission denied", source=str(path))
    if os.access(path, os.F_OK) and any(path.samefile(each) for each in _inputs(options)):
        raise InputError(
            "is an input of this command, and would be overwritten; name another file", source=str(path)
        )
    return path


def _inputs(options: Options) -> Iterator[Path]:
    """Every file that the options name, or that is in a folder that they name."""
    names = [options.get("tree"), options.get("maps"), *_opponents_named(options)]
    names += [name for option in ("seed_tree", "files", "hold_out") for name in options.get(option, ())]
    for path in (Path(name) for name in names if name and os.access(name, os.F_OK)):
        yield from filter(Path.is_file, path.iterdir()) if path.is_dir() else [path]


def write_tree(path: Path, tree: Tree) -> None:
    is_json = path.suffix.casefold() == ".json"
    write_output(path, (json.dumps(to_json(tree), indent=2) + "\n" if is_json else to_text(tree)).encode())


def write_output(path: Path, data: bytes) -> None:
    try:
        with path.open("wb") if _is_stream(path) else new_file(path, overwrite=True, private=False) as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", source=str(path)) from None


def _is_stream(path: Path) -> bool:
    """A pipe or a device, such as /dev/null, holds nothing to lose and must not be replaced."""
    return os.access(path, os.F_OK) and not path.is_file()
