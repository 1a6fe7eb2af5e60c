"""Users' files as text, within a size limit."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import IO, Annotated, Any

from charset_normalizer import CharsetMatch, from_bytes
from pydantic import Field

from simulation.errors import InputError, quoted, reading
from simulation.schema import Schema

MAX_FILE_BYTES = 32 * 2**20
MAX_MAP_FILES = 200
_GZIP_MAGIC, _ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = "this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8"
_HEAD_BYTES = 2**20
_SYSTEM_FILES = ("desktop.ini", "thumbs.db", "ehthumbs.db", "icon\r")


class MapFile(Schema):
    """A map as its author wrote it. The game that uses it checks it."""

    name: Annotated[str, Field(max_length=255)]
    text: Annotated[str, Field(max_length=2**20)]


def decode(data: bytes, source: str = "") -> str:
    """The text of a plain or gzipped file, with `\\n` line ends."""
    with reading(source), _unpacked(io.BytesIO(data)) as file:
        data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB")
        return io.StringIO(str(_detected(data)), newline=None).read()


@contextmanager
def text_stream(file: IO[bytes]) -> Iterator[IO[str]]:
    """The same from its start, for a file that is too large to hold. Its first part shows the encoding."""
    with _unpacked(file) as plain:
        head = plain.read(_HEAD_BYTES)
        if len(head) == _HEAD_BYTES:  # A character may be cut in two, and so may UTF-16's pairs of bytes.
            head = head[: max(head.rfind(b"\n"), head.rfind(b"\r"), 2) + 1]
            head += b"\0" * (len(head) % 2 and b"\0" in head)
        found = _detected(head)
        plain.seek(0)
        text = io.TextIOWrapper(plain, "utf_8_sig" if found.encoding == "utf_8" else found.encoding)
        try:
            yield text
        except UnicodeError:
            raise InputError(_NOT_TEXT) from None
        finally:
            text.detach()


def is_gzipped(data: bytes) -> bool:
    return data.startswith(_GZIP_MAGIC)


@contextmanager
def _unpacked(file: IO[bytes]) -> Iterator[Any]:
    file.seek(0)
    start = file.read(len(_ZIP_MAGIC))
    file.seek(0)
    if start == _ZIP_MAGIC:
        raise InputError("this is a zip archive or a workbook; give its contents as text files")
    try:
        yield gzip.GzipFile(fileobj=file, mode="rb") if is_gzipped(start) else file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip data is damaged ({error})") from None


def _detected(data: bytes) -> CharsetMatch:
    # Tables and drawings are not prose: judged as prose, some are refused and some UTF-8 is misread.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, steps=1, chunk_size=1).best()
    if found is None:
        raise InputError(_NOT_TEXT)
    return found


def read_bytes(path: str | Path) -> bytes:
    """No more than it takes to tell that a file is over the limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source=str(path)) from None


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path), str(path))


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
    """Whether a file among maps is hidden, is a system's or an editor's, or is about them."""
    name = name.casefold()
    return (
        name.startswith((".", "~$", "readme", "license", "licence"))
        or name.endswith((".md", "~", ".bak", ":zone.identifier"))
        or name in _SYSTEM_FILES
    )


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """Numbers count by their value, wherever they are in the name. The name itself settles ties."""
    parts = re.split(r"([0-9]{1,100})", path.stem.casefold())
    return [int(part) if n % 2 else part for n, part in enumerate(parts)], path.name
