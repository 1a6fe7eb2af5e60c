"""Files that belong together, by their relative paths: in a folder, in a zip, or given side by side."""

import io
import os
import posixpath
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from simulation.errors import InputError, quoted
from simulation.files import MAX_FILE_BYTES, decode, read_bytes

MAX_BUNDLE_FILES = 10_000
MAX_BUNDLE_TEXT = 8 * 2**20
"""Of the files that are read. Others may lie beside them."""
_ENCRYPTED = 1
_TOO_MANY = f"holds over {MAX_BUNDLE_FILES:,} files; give only those that are needed"


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def zipped(texts: Iterable[tuple[str, str]]) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for path, text in texts:
            archive.writestr(path, text)
    return buffer.getvalue()


@contextmanager
def unzipping(source: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (BadZipFile, EOFError, NotImplementedError, OSError, zlib.error, ValueError) as error:
        raise InputError(f"the zip archive is damaged ({error})", source=source) from None


def unpacked(archive: ZipFile, entry: ZipInfo, source: str) -> bytes:
    """No more than it takes to tell that a file is over the limit."""
    # Python unpacks the other methods without a bound on their output.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("zip it again with no password and the usual compression", source=source)
    with unzipping(source), archive.open(entry) as packed:
        return packed.read(MAX_FILE_BYTES + 1)


class Bundle(Mapping[str, str]):
    """A file is read when its text is first asked for."""

    def __init__(self, files: Iterable[tuple[str, bytes]] = ()) -> None:
        """A zip among `files` stands for the files in it."""
        self._readers: dict[str, Callable[[], bytes]] = {}
        self._texts: dict[str, str | InputError] = {}
        self._size = 0
        for path, data in files:
            if is_zip(data):
                self._add_zip(path, data)
            else:
                self._add(path, partial(bytes, data))

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, path: object) -> bool:
        return path in self._readers

    def __getitem__(self, path: str) -> str:
        if path not in self._texts and self._size <= MAX_BUNDLE_TEXT:
            self._texts[path] = self._decoded(path)
        if self._size > MAX_BUNDLE_TEXT:
            raise InputError(f"the files are over the limit of {MAX_BUNDLE_TEXT >> 20} MB together")
        if isinstance(text := self._texts[path], InputError):
            raise text
        return text

    def _decoded(self, path: str) -> str | InputError:
        try:
            data = self._read(path)
            self._size += len(data)
            text = decode(data, path) if self._size <= MAX_BUNDLE_TEXT else ""
        except InputError as error:
            self._size += MAX_BUNDLE_TEXT // 8  # It may have been unpacked to the limit before it failed.
            return error
        self._size += max(0, len(text) - len(data))
        return text

    def _read(self, path: str) -> bytes:
        return self._readers[path]()

    def _add(self, given: str, reader: Callable[[], bytes]) -> None:
        path = posixpath.normpath(given.replace("\\", "/")).lstrip("/")
        if path.split("/")[0] in (".", ".."):
            raise InputError(f"the path {quoted(given)} leads outside the files given")
        if path in self._readers:
            raise InputError(f"two files are called {quoted(path)}; give their folder, or a zip of it")
        self._readers[path] = reader

    def _add_zip(self, source: str, data: bytes) -> None:
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB", source=source)
        if data.count(b"PK\x01\x02") + len(self._readers) > MAX_BUNDLE_FILES:  # Before Python lists them all.
            raise InputError(_TOO_MANY, source=source)
        with unzipping(source):
            archive = ZipFile(io.BytesIO(data))
        for entry in archive.infolist():
            if not entry.filename.endswith(("/", "\\")) and not _is_hidden(entry.filename):
                self._add(entry.filename, partial(unpacked, archive, entry, f"{source}, {entry.filename}"))


class Folder(Bundle):
    """All in and below a folder, but not where a link leads out. Unless `listed`, it is not searched."""

    def __init__(self, folder: Path, *, listed: bool = True) -> None:
        super().__init__()
        self._folder, self._listed = folder.resolve(), listed

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths if self._listed else ())

    def __contains__(self, path: object) -> bool:
        if not isinstance(path, str) or "\0" in path:
            return False
        real = os.path.realpath(self._folder / path)
        return Path(real).is_relative_to(self._folder) and os.path.isfile(real)  # noqa: PTH113

    def _read(self, path: str) -> bytes:
        return read_bytes(self._folder / path)

    @cached_property
    def _paths(self) -> list[str]:
        paths = list(islice(self._walk(), MAX_BUNDLE_FILES + 1))
        if len(paths) > MAX_BUNDLE_FILES:
            raise InputError(_TOO_MANY)
        return sorted(path for path in paths if path in self and not _is_hidden(path))

    def _walk(self) -> Iterator[str]:
        for folder, inner, names in os.walk(self._folder):
            inner[:] = [name for name in inner if not _is_hidden(name)]
            yield from (Path(folder, name).relative_to(self._folder).as_posix() for name in names)


def _is_hidden(path: str) -> bool:
    parts = path.replace("\\", "/").split("/")
    return any(part == "__MACOSX" or (part.startswith(".") and part.strip(".")) for part in parts)
