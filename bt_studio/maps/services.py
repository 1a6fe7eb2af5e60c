"""Checking and storing map sets."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction

from bt_studio.cluster.computations import computed
from bt_studio.core.kernels import warm_up
from bt_studio.core.transfers import upload_text
from bt_studio.maps.archives import unzipped
from bt_studio.maps.models import MapSet
from bt_studio.maps.tasks import check_map_set, check_maps
from bt_studio.projects.models import Project
from simulation.errors import InputError, quoted
from simulation.files import MAX_MAP_FILES, MapFile, is_note, natural_order
from simulation.game import Game
from simulation.games import game_class, load_game

MAX_MAP_SET_BYTES = 8 * 2**20
_FEW_MAPS = 8
"""These take about 0.1 s to check, and so need not wait for a worker."""
_TOO_LARGE = f"a map set may hold up to {MAX_MAP_SET_BYTES >> 20} MB, in up to {MAX_MAP_FILES} files"


def read_uploaded_maps(uploads: Sequence[UploadedFile[bytes]]) -> list[MapFile]:
    """The maps, loose or zipped, in the order of their names, as they would be read from a folder."""
    maps, size = {}, 0
    for each in chain.from_iterable(map(_maps_in, uploads)):
        if each.name in maps:
            raise InputError(f"2 files are called {quoted(each.name)}", field="files")
        maps[each.name] = each
        size += len(each.text)
        if size > MAX_MAP_SET_BYTES or len(maps) > MAX_MAP_FILES:
            raise InputError(_TOO_LARGE, field="files")
    if not maps:
        raise InputError("these files hold no maps", field="files")
    return sorted(maps.values(), key=lambda each: natural_order(Path(each.name)))


def _maps_in(upload: UploadedFile[bytes]) -> Iterable[MapFile]:
    name = str(upload.name)
    if is_note(name):
        return []
    if not name.casefold().endswith(".zip"):
        return [MapFile.checked({"name": name, "text": upload_text(upload)}, name)]
    if (upload.size or 0) > MAX_MAP_SET_BYTES:
        raise InputError(_TOO_LARGE, field="files")
    return unzipped(upload, name)


def game_on(game: str, maps: Sequence[MapFile]) -> Game:
    warm_up(game_class(game).name)
    return load_game(game, maps=maps)


def store_map_set(project: Project, game: str, name: str, maps: Sequence[MapFile], user: User) -> MapSet:
    """Store maps that the game can be built on. Otherwise raises InputError, and stores nothing."""
    game, files = game_class(game).name, [each.model_dump() for each in maps]
    if len(maps) > _FEW_MAPS:
        computed(check_map_set, user, project.pk, game, files=files)
    else:
        check_maps(game, maps)
    try:
        with transaction.atomic():
            return MapSet.objects.create(project=project, game=game, name=name, files=files, created_by=user)
    except IntegrityError:
        raise InputError(f"there is already a map set called {quoted(name)}", field="name") from None


def find_map_set(project: Project | int, pk: int | None, game: str | None = None) -> MapSet | None:
    """The map set that a request names, if it names one. It must be the project's, and `game`'s if given."""
    if pk is None:
        return None
    sets = MapSet.objects.filter(pk=pk, project=project)
    found = (sets.filter(game=game_class(game).name) if game else sets).first()
    if found is None:
        cause = f"this project has no map set {pk}{' for this game' if game else ''}"
        raise InputError(cause, field="map_set")
    return found
