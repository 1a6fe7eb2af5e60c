"""Checking, storing and packing map sets."""

import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction

from bt_studio.kernels import warm_up
from bt_studio.maps.models import MapSet
from bt_studio.projects.models import Project
from bt_studio.transfers import upload_text
from simulation.errors import InputError, quoted
from simulation.files import MapFile, natural_order
from simulation.game import Game
from simulation.games import game_class, load_game

MAX_MAP_SET_BYTES = 8 * 2**20


def read_uploaded_maps(uploads: Sequence[UploadedFile[bytes]]) -> list[MapFile]:
    """The maps in the order of their names, as they would be read from a folder."""
    for name, count in Counter(upload.name for upload in uploads).items():
        if count > 1:
            raise InputError(f"{count} files are called {quoted(name)}", field="files")
    maps, size = [], 0
    for upload in sorted(uploads, key=lambda upload: natural_order(Path(str(upload.name)))):
        maps.append(MapFile.checked({"name": upload.name, "text": upload_text(upload)}, str(upload.name)))
        size += len(maps[-1].text)
        if size > MAX_MAP_SET_BYTES:
            raise InputError(f"a map set may hold up to {MAX_MAP_SET_BYTES >> 20} MB", field="files")
    return maps


def game_on(game: str, maps: Sequence[MapFile]) -> Game:
    warm_up(game_class(game).name)
    return load_game(game, maps=maps)


def store_map_set(project: Project, game: str, name: str, maps: Sequence[MapFile], user: User) -> MapSet:
    """Store maps that the game can be built on. Otherwise raises InputError, and stores nothing."""
    game = game_on(game, maps).name
    files = [each.model_dump() for each in maps]
    try:
        with transaction.atomic():
            return MapSet.objects.create(project=project, game=game, name=name, files=files, created_by=user)
    except IntegrityError:
        raise InputError(f"there is already a map set called {quoted(name)}", field="name") from None


def zipped(maps: Sequence[MapFile]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for each in maps:
            archive.writestr(each.name, each.text)
    return buffer.getvalue()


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
