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
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.recording import Recording as Document
from simulation.replay import read_recording

MAX_FILES_AN_UPLOAD = 50
_EXTENSIONS = re.compile(r"(\.(json|txt|csv))?(\.gz)?$", re.IGNORECASE)


def store_upload(
    project: Project, upload: UploadedFile[bytes], maps: Sequence[MapFile], user: User
) -> Recording:
    """Store a file in any recording format. Raises InputError, naming the file, unless it replays exactly."""
    source = str(upload.name)
    text = upload_text(upload)
    warm_up_all()
    try:
        document = read_recording(text, maps=maps)
        return store_recording(project, document, _EXTENSIONS.sub("", source) or source, user)
    except InputError as error:
        # A fault in a map or tree inside the file has a source already.
        error.source = f"{source}, {error.source}" if error.source else source
        raise


def download_response(document: Document, name: str) -> HttpResponse:
    return attachment(document.to_bytes(), name, "json", "application/json")
