"""Map sets as zip archives."""

import io
import zlib
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from simulation.errors import InputError
from simulation.files import MAX_FILE_BYTES, MapFile, decode, is_note

_ENCRYPTED = 1


def zipped(maps: Sequence[MapFile]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for each in maps:
            archive.writestr(each.name, each.text)
    return buffer.getvalue()


def unzipped(file: IO[bytes], source: str) -> Iterator[MapFile]:
    """The maps in any of its folders, one at a time, so that a caller can stop at its limits."""
    try:
        with ZipFile(file) as archive:
            for entry in archive.infolist():
                name = PurePosixPath(entry.filename.replace("\\", "/")).name
                if entry.filename and not entry.is_dir() and not is_note(name):
                    yield _read(archive, entry, name, f"{source}, {name}")
    except (BadZipFile, EOFError, NotImplementedError, OSError, zlib.error, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"the zip archive is damaged ({error})", source=source) from None


def _read(archive: ZipFile, entry: ZipInfo, name: str, source: str) -> MapFile:
    # Python unpacks the other methods without a bound on their output.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("zip it again with no password and the usual compression", source=source)
    with archive.open(entry) as packed:
        text = decode(packed.read(MAX_FILE_BYTES + 1), source)
    return MapFile.checked({"name": name, "text": text}, source)
