"""Recordings as files, coming in and going out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse

from bt_studio.core.kernels import warm_up_all
from bt_studio.core.transfers import attachment, upload_text
from bt_studio.maps.models import MapSet
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording
from bt_studio.recordings.players import played_by
from bt_studio.recordings.storage import store_recording
from evolution.similarity.timeline_csv import is_timeline, write_timeline
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.formats.recordings import export_actions, import_recording, parse_recording
from simulation.games import game_class, game_names
from simulation.recording import Recording as Document

MAX_FILES_AN_UPLOAD = 50
_SETS_TRIED = 10
_EXTENSIONS = re.compile(r"(\.(json|txt|csv))?(\.gz)?$", re.IGNORECASE)


class Given(NamedTuple):
    """What an upload says of all its files."""

    maps: Sequence[MapFile]
    seed: int
    player: str
    side: int | None


def store_upload(project: Project, upload: UploadedFile[bytes], given: Given, user: User) -> Recording:
    """Store a file in any recording format. Raises InputError, naming the file, unless it replays exactly."""
    source = str(upload.name)
    text = upload_text(upload)
    warm_up_all()
    try:
        document = _read(project, text, given)
        if given.player:
            document = played_by(document, given.player, given.side)
        return store_recording(project, document, _EXTENSIONS.sub("", source) or source, user)
    except InputError as error:
        # A fault in a map or tree inside the file has a source already.
        error.source = f"{source}, {error.source}" if error.source else source
        raise


def _read(project: Project, text: str, given: Given) -> Document:
    try:
        return parse_recording(text, given.maps, given.seed)
    except InputError as error:
        if error.line or error.field or error.source:
            raise
        if is_timeline(text):
            raise InputError("this is a timeline: it can be mimicked, but has no actions to replay") from None
        if not given.maps and (document := _on_own_maps(project, text, given.seed)):
            return document
        raise


def _on_own_maps(project: Project, text: str, seed: int) -> Document | None:
    """A file of states proves which maps it was played on. A list of actions would play on others too."""
    for map_set in MapSet.objects.filter(project=project, game__in=game_names()).order_by("-pk")[
        :_SETS_TRIED
    ]:
        with suppress(InputError):
            document = import_recording(map_set.game, text, map_set.maps, seed)
            if document and export_actions(document) is None:
                return document
    return None


def download_response(document: Document, name: str) -> HttpResponse:
    return attachment(document.to_bytes(), name, "json", "application/json")


def actions_csv(recording: Recording) -> str | None:
    """None if its game has no such format."""
    return export_actions(recording.document())


def actions_response(recording: Recording) -> HttpResponse:
    text = actions_csv(recording)
    if text is None:
        raise InputError(f"{game_class(recording.game).title} has no CSV of actions", field="form")
    return _csv_response(text, f"{recording.name} actions")


def timeline_response(recording: Recording, player: int) -> HttpResponse:
    timeline = recording.timelines.filter(player=player).first()
    if timeline is None:
        raise InputError(f"this recording has no timeline of player {player}", field="player")
    text = write_timeline(timeline.features, timeline.snapshots)
    return _csv_response(text, f"{recording.name} timeline {player}")


def _csv_response(text: str, name: str) -> HttpResponse:
    return attachment(text.encode(), name, "csv", "text/csv; charset=utf-8")
