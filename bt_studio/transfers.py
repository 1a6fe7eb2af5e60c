"""Files on their way from and to a user."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from simulation.files import MAX_FILE_BYTES, decode


def upload_text(upload: UploadedFile[bytes]) -> str:
    return decode(upload.read(MAX_FILE_BYTES + 1), str(upload.name))


def attachment(data: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    """A download whose file is called after `name`, which may be any text."""
    filename = f"{slugify(name, allow_unicode=True) or 'download'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
