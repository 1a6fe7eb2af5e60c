"""Users' files as text, within a size limit."""

import gzip
import io
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from simulation.errors import InputError, quoted
from simulation.schema import Schema

MAX_FILE_BYTES = 32 * 2**20
MAX_MAP_FILES = 200
_GZIP_MAGIC, _ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"


class MapFile(Schema):
    """A map as its author wrote it. The game that uses it checks it."""

    name: Annotated[str, Field(max_length=255)]
    text: Annotated[str, Field(max_length=2**20)]


def decode(data: bytes, source: str = "") -> str:
    """The text of a plain or gzipped UTF-8 file, with `\\n` line ends."""
    if data.startswith(_ZIP_MAGIC):
        raise InputError(
            "this is a zip archive or a workbook; give its contents as text files", source=source
        )
    try:
        if data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB", source=source)
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged ({error})", source=source) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("this is not UTF-8 text; save the file as UTF-8", source=source, line=line) from None


def read_text(path: str | Path) -> str:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source=str(path)) from None
    return decode(data, str(path))


def read_maps(path: str | Path) -> tuple[MapFile, ...]:
    """One map file, or every map in a folder in the natural order of their names."""
    path = Path(path)
    paths = sorted(filter(_is_map, path.iterdir()), key=natural_order) if path.is_dir() else [path]
    if not 0 < len(paths) <= MAX_MAP_FILES:
        raise InputError(f"holds {len(paths)} map files; 1 to {MAX_MAP_FILES} are allowed", source=str(path))
    return tuple(MapFile.checked({"name": each.name, "text": read_text(each)}, str(each)) for each in paths)


def maps_in_range(maps: Sequence[MapFile], span: str | None, field: str) -> tuple[MapFile, ...]:
    """Those at some positions from 1, such as `1-50` or `3,7,10-12`. With no `span`, all of them."""
    if not span:
        return tuple(maps)
    positions: dict[int, None] = {}
    for part in span.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|–|\.\.)\s*([0-9]{1,9})\s*)?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= len(maps):
            cause = f"should be a map's position or a range, within 1-{len(maps)}, not {quoted(part)}"
            raise InputError(cause, field=field)
        positions |= dict.fromkeys(range(first - 1, last))
    return tuple(maps[position] for position in positions)


def _is_map(path: Path) -> bool:
    return path.is_file() and not is_note(path.name)


def is_note(name: str) -> bool:
    """Whether a file among maps is hidden, or is about them."""
    name = name.casefold()
    return name.startswith((".", "readme", "license", "licence")) or name.endswith(".md")


def natural_order(path: Path) -> tuple[str, int]:
    letters = path.stem.rstrip("0123456789")
    return letters.casefold(), int(path.stem[len(letters) :] or 0)
