"""Recordings as files, coming in and going out."""

import re
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse

from bt_studio.kernels import warm_up_all
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from bt_studio.transfers import attachment, upload_text
from evolution.similarity.timeline_csv import is_timeline, write_timeline
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.games import game_class
from simulation.recording import Recording as Document
from simulation.replay import parse_recording

MAX_FILES_AN_UPLOAD = 50
_EXTENSIONS = re.compile(r"(\.(json|txt|csv))?(\.gz)?$", re.IGNORECASE)


def store_upload(
    project: Project, upload: UploadedFile[bytes], maps: Sequence[MapFile], seed: int, user: User
) -> Recording:
    """Store a file in any recording format. Raises InputError, naming the file, unless it replays exactly."""
    source = str(upload.name)
    text = upload_text(upload)
    warm_up_all()
    try:
        document = _read(text, maps, seed)
        return store_recording(project, document, _EXTENSIONS.sub("", source) or source, user)
    except InputError as error:
        # A fault in a map or tree inside the file has a source already.
        error.source = f"{source}, {error.source}" if error.source else source
        raise


def _read(text: str, maps: Sequence[MapFile], seed: int) -> Document:
    try:
        return parse_recording(text, maps, seed)
    except InputError as error:
        if error.line or error.field or error.source or not is_timeline(text):
            raise
        raise InputError("this is a timeline: it can be mimicked, but has no actions to replay") from None


def download_response(document: Document, name: str) -> HttpResponse:
    return attachment(document.to_bytes(), name, "json", "application/json")


def actions_csv(recording: Recording) -> str | None:
    """None if its game has no such format."""
    return game_class(recording.game).export_actions(recording.document())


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
