"""The file of archives and backups: gzipped JSON, one value a line, written and read a row at a time.

A heading comes first, then `[table, row]` for each row, then the number of rows.
"""

import gzip
import io
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from typing import IO, Literal, NamedTuple

from django.db import connection, models, transaction
from django.utils import timezone

from bt_studio.exports.columns import plain, row_from
from bt_studio.exports.contents import Table, label
from simulation.errors import InputError, quoted
from simulation.schema import Json, Schema

Kind = Literal["run", "project", "backup"]
Counts = Counter[str]
"""Rows, by table."""

FORMAT, VERSION = "bt-studio-archive", 1
_LONGEST_HEADING = 4_096
_UNPACKED = f'{{"format":"{FORMAT}"'.encode()
_NOT_OURS = "this is not an archive or a backup of BT Studio"


class Heading(Schema):
    format: str = FORMAT
    version: int = VERSION
    kind: Kind
    written_by: str
    written_at: datetime


class Limits(NamedTuple):
    row_bytes: int
    rows: int
    expansion: int
    """How many times its size the file may unpack to, beyond one row."""


def write_rows(file: IO[bytes], kind: Kind, sources: Iterable[Iterable[tuple[Table, Json]]]) -> Counts:
    """The rows are read as they all were at one moment, while others go on writing."""
    counts: Counts = Counter()
    heading = Heading(kind=kind, written_by=version("bt-studio"), written_at=timezone.now())
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as packed, _one_moment():
        packed.write(_line(heading.model_dump(mode="json")))
        for rows in sources:
            for table, values in rows:
                packed.write(_line([label(table), values]))
                counts[label(table)] += 1
        packed.write(_line(counts.total()))
    return counts


def _line(value: Json) -> bytes:
    return json.dumps(value, default=plain, separators=(",", ":")).encode() + b"\n"


@contextmanager
def _one_moment() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # Django's own transactions take the write lock, which would stop every run meanwhile.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


class RowFile:
    """Faults are InputErrors. Damage may show only at the end, so a reader must be able to undo its work."""

    def __init__(self, file: IO[bytes], limits: Limits | None = None) -> None:
        self._file, self._limits = file, limits
        self._size = file.seek(0, io.SEEK_END)
        self.line = 0
        """That of the latest row."""
        self.heading = self._heading()

    def rows(self, tables: Iterable[Table]) -> Iterator[models.Model]:
        """Unsaved, with the ids that they had."""
        known = {label(table): table for table in tables}
        lines = self._lines()
        next(lines)
        for self.line, text in lines:
            with self.placing():
                match _parsed(text):
                    case [str(name), dict(values)] if name in known:
                        row = row_from(known[name], values)
                    case [str(name), dict()]:
                        raise InputError(f"the table {quoted(name)} is unknown, or has no place in this file")
                    case int(count) if count == self.line - 2 and next(lines, None) is None:
                        return
                    case _:
                        raise InputError("the file is damaged: rows are missing, added or out of shape")
            yield row
        raise InputError("the file is cut short")

    def check_intact(self) -> None:
        """Far quicker than reading the rows, and it names the true cause of what would look like bad rows."""
        for _ in self._lines():
            pass

    @contextmanager
    def placing(self, row: models.Model | None = None) -> Iterator[None]:
        """Give an InputError the latest row's place, before any place of its own inside that row."""
        try:
            yield
        except InputError as error:
            what = "" if row is None else f"{row._meta.verbose_name} {quoted(getattr(row, 'name', row.pk))}: "
            raise InputError(f"{what}{error}", line=self.line) from None

    def _heading(self) -> Heading:
        self._file.seek(0)
        if self._file.read(len(_UNPACKED)) == _UNPACKED:
            raise InputError("the file has been unpacked; use the original, or pack it again with gzip")
        self._file.seek(0)
        try:
            heading = json.loads(gzip.GzipFile(fileobj=self._file, mode="rb").readline(_LONGEST_HEADING))
        except (EOFError, zlib.error):
            raise InputError("the file is damaged or cut short") from None
        except (gzip.BadGzipFile, ValueError, RecursionError):
            raise InputError(_NOT_OURS if self._size else "the file is empty") from None
        if not isinstance(heading, dict) or heading.get("format") != FORMAT:
            raise InputError(_NOT_OURS)
        if heading.get("version") != VERSION:
            newer = quoted(heading.get("version"))
            raise InputError(f"its format is version {newer}, and this is {VERSION}; upgrade BT Studio")
        return Heading.checked(heading)

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        self._file.seek(0)
        packed = gzip.GzipFile(fileobj=self._file, mode="rb")
        longest = self._limits.row_bytes + 1 if self._limits else -1
        try:
            for number, text in enumerate(iter(lambda: packed.readline(longest), b""), start=1):
                self._check_limits(number, len(text), packed.tell())
                yield number, text
        except EOFError:
            raise InputError("the file is cut short") from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"the file is damaged ({error})") from None

    def _check_limits(self, number: int, length: int, unpacked: int) -> None:
        if not (limits := self._limits):
            return
        if length > limits.row_bytes:
            raise InputError(f"a row is over the limit of {limits.row_bytes >> 20} MB", line=number)
        if number > limits.rows:
            raise InputError(f"it has more rows than the limit of {limits.rows:,}")
        if unpacked > limits.row_bytes + limits.expansion * self._size:
            raise InputError(f"it unpacks to over {limits.expansion} times its size, which is the limit")


def _parsed(text: bytes) -> Json:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("the file is damaged: this line is not JSON") from None
