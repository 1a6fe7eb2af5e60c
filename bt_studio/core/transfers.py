"""Files on their way from and to a user."""

import asyncio
from collections.abc import AsyncIterator
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from simulation.files import MAX_FILE_BYTES, decode

_BLOCK_BYTES = 2**18


def upload_text(upload: UploadedFile[bytes]) -> str:
    return decode(upload.read(MAX_FILE_BYTES + 1), str(upload.name))


def file_name(name: str, extension: str) -> str:
    """For a file that is called after `name`, which may be any text."""
    return f"{slugify(name, allow_unicode=True) or 'download'}.{extension}"


def disposition(name: str, extension: str) -> str:
    return content_disposition_header(as_attachment=True, filename=file_name(name, extension)) or ""


def attachment(data: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition(name, extension)})


def streamed_attachment(
    request: HttpRequest, file: IO[bytes], name: str, extension: str, content_type: str
) -> FileResponse:
    """A download of any size. It closes the file."""
    file.seek(0)
    response = FileResponse(file, content_type=content_type)
    response["Content-Disposition"] = disposition(name, extension)
    if isinstance(request, ASGIRequest):
        response.streaming_content = _blocks(file)  # Django would read a plain file into memory first.
    return response


async def _blocks(file: IO[bytes]) -> AsyncIterator[bytes]:
    while block := await asyncio.to_thread(file.read, _BLOCK_BYTES):
        yield block
