"""The maps that an upload is given, for files that do not hold their own."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from bt_studio.maps.models import MapSet
from bt_studio.maps.services import find_map_set, game_on, read_uploaded_maps, store_map_set
from bt_studio.projects.models import Project
from bt_studio.recordings.summary import name_of_maps
from simulation.errors import InputError, known_name
from simulation.files import MapFile
from simulation.games import built_in_games, game_class, game_names

_LONGEST_NUMBERED_NAME = 90


class Offer(NamedTuple):
    """A choice in the form: the upload's field that it sets, and the names of its maps."""

    label: str
    field: str
    value: str | int
    maps: list[str]


def offers(project: Project | None) -> list[Offer]:
    games = {name: game_class(name) for name in game_names() if game_class(name).takes_maps}
    return [_offer(each) for each in MapSet.objects.filter(project=project)] + [
        Offer(f"Built-in maps of {game.title}", "game", name, list(_by_stem(game.built_in_maps())))
        for name, game in games.items()
    ]


def given_maps(project: Project, map_set: int | None, game: str, name: str) -> Sequence[MapFile]:
    """A map set or else a game's built-in maps, narrowed to one if it is named."""
    maps: Sequence[MapFile] = ()
    if found := find_map_set(project, map_set, game):
        maps = found.maps
    elif game or name:
        games = [game] if game else game_names()
        maps = [each for title in games for each in game_class(title).built_in_maps()]
    if not name:
        return maps
    by_stem = _by_stem(maps)
    stem = next((Path(each.name).stem for each in maps if each.name == name), name)
    return [by_stem[known_name("map", stem, by_stem, field="map")]]


def _by_stem(maps: Iterable[MapFile]) -> dict[str, MapFile]:
    return {Path(each.name).stem: each for each in maps}


def keep_maps(
    project: Project, uploads: Sequence[UploadedFile[bytes]], user: User
) -> tuple[Offer | None, list[str]]:
    """The maps among some files as one of the project's sets, and the names of the files that they were."""
    games = {each: _game_of_maps(each) for each in uploads}
    game = next(filter(None, games.values()), None)
    if game is None:
        return None, []
    taken = [each for each in uploads if games[each] == game]
    maps = tuple(read_uploaded_maps(taken))
    sets = MapSet.objects.filter(project=project)
    kept = next((each for each in sets.filter(game=game) if tuple(each.maps) == maps), None)
    if kept is None:
        stem, used = (
            f"Maps {name_of_maps(maps)}"[:_LONGEST_NUMBERED_NAME],
            set(sets.values_list("name", flat=True)),
        )
        name = next(each for each in chain([stem], (f"{stem} ({n})" for n in count(2))) if each not in used)
        kept = store_map_set(project, game, name, maps, user)
    return _offer(kept), [str(each.name) for each in taken]


def _game_of_maps(upload: UploadedFile[bytes]) -> str | None:
    try:
        maps = read_uploaded_maps([upload])
    except InputError:
        return None
    finally:
        upload.seek(0)
    for game in built_in_games():
        with suppress(InputError):
            return game_on(game, maps).name
    return None


def _offer(map_set: MapSet) -> Offer:
    return Offer(map_set.name, "map_set", map_set.pk, list(_by_stem(map_set.maps)))
