"""The maps that an upload is given, for files that do not hold their own."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from bt_studio.maps.models import MapSet
from bt_studio.maps.services import find_map_set
from bt_studio.projects.models import Project
from simulation.errors import known_name
from simulation.files import MapFile
from simulation.games import game_class, game_names


class Offer(NamedTuple):
    """A choice in the form: the upload's field that it sets, and the names of its maps."""

    label: str
    field: str
    value: str | int
    maps: list[str]


def offers(project: Project | None) -> list[Offer]:
    games = {name: game_class(name) for name in game_names() if game_class(name).takes_maps}
    own = [
        Offer(each.name, "map_set", each.pk, list(_by_stem(each.maps)))
        for each in MapSet.objects.filter(project=project)
    ]
    return own + [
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
