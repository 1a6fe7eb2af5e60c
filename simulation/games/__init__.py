"""Finding games: ours, other packages' `bt_studio.games` entry points, named programs, and Gymnasium's."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

from simulation.errors import GameError, InputError, known_name, quoted, reading
from simulation.files import MapFile, read_maps
from simulation.game import Game
from simulation.games.given import GIVEN
from simulation.games.plugins import imported_game, installed, is_ours, try_importing
from simulation.gym import policy
from simulation.hosting.blame import described
from simulation.hosting.pool import hosted
from simulation.programs.game import program_game
from simulation.programs.named import programs
from simulation.schema import Json

_UNLOADABLE = "cannot be loaded"


def built_in_games() -> list[str]:
    return [name for name, entry in installed().items() if is_ours(entry)]


def game_names() -> list[str]:
    """Those that can be played, with ours first."""
    broken = broken_games()
    return [name for name in _listed() if name not in broken]


def broken_games() -> dict[str, str]:
    """Why each of the others cannot."""
    ours, causes = built_in_games(), {}
    for name in (name for name in _listed() if name not in ours):
        try:
            game_class(name)
        except GameError as error:
            causes[name] = error.cause
    return causes


def game_class(name: str) -> type[Game]:
    """Raises GameError for a game that is unknown, forbidden or broken."""
    if not isinstance(name, str):
        cause = f"should be a name, not {quoted(name)}; bt_studio.evolve and evaluate take a class"
        raise GameError(cause, field="game")
    if name in GIVEN:
        return GIVEN[name].game
    found = _loaded(_exact(name.strip()))
    if isinstance(found, str):
        raise GameError(found, field="game")
    return found


def load_game(name: str, settings: Mapping[str, Json] | None = None, maps: Sequence[MapFile] = ()) -> Game:
    return game_class(name)(settings, maps)


def repeat_warning(game: type[Game]) -> str:
    if game.repeats():
        return ""
    return (
        f"{game.title} does not play a game the same way twice, so its runs will not repeat, and a game that "
        "you watch is a new one. Its recordings hold stored frames, which cannot be verified."
    )


def find_maps(name_or_path: str) -> tuple[MapFile, ...]:
    """The maps in a file or a folder, or else a built-in one. It reads any path: not for the web."""
    for game in () if os.access(name_or_path, os.F_OK) else game_names():
        with suppress(InputError):
            return (game_class(game).built_in_map(name_or_path),)
    maps = read_maps(name_or_path)
    for game in built_in_games():
        check_new_maps(game, maps)
    return maps


def check_new_maps(game: str, maps: Sequence[MapFile]) -> None:
    for each in maps:
        with reading(each.name):
            game_class(game).check_new_map(each.text)


def _listed() -> list[str]:
    return list(dict.fromkeys([*installed(), *programs(), *policy.offered()]))


def _exact(name: str) -> str:
    if name.casefold().startswith(policy.PREFIX):
        return policy.permitted(name)
    try:
        return known_name("game", name, _listed())
    except InputError as error:
        hint = f" (a Gymnasium environment is {policy.PREFIX}ID)" if re.search(r"-v\d+$", name) else ""
        raise GameError(error.cause + hint, field="game") from None


@cache
def _loaded(name: str) -> type[Game] | str:
    """The game, or why it is broken. Others' code is first imported where it can take nothing down."""
    if name in built_in_games():
        return imported_game(name)
    try:
        if command := programs().get(name):
            return command if isinstance(command, str) else program_game(name, command)
        if name.removeprefix(policy.PREFIX) not in policy.CLASSICS:
            hosted(name, try_importing, failing=_UNLOADABLE, plays=False)
        return imported_game(name)
    except GameError as error:
        return error.cause
    except (Exception, SystemExit) as error:
        return f"the game '{name}' {_UNLOADABLE}: {described(error)}"
