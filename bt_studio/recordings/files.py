"""Recordings as files, coming in and going out."""

import io
import re
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse
from django.utils.text import slugify

from bt_studio.kernels import warm_up_all
from bt_studio.maps.services import upload_text
from bt_studio.projects.models import Project
from bt_studio.recordings.models import Recording
from bt_studio.recordings.storage import store_recording
from simulation.errors import reading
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
    with reading(source):
        document = read_recording(text, source, maps)
        return store_recording(project, document, _EXTENSIONS.sub("", source) or source, user)


def download_response(document: Document, name: str) -> FileResponse:
    filename = f"{slugify(name, allow_unicode=True) or 'recording'}.json"
    return FileResponse(io.BytesIO(document.to_bytes()), as_attachment=True, filename=filename)
