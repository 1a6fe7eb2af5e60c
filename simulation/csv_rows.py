"""The rows of a CSV file, as people save it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeVar

from simulation.errors import InputError

_SEPARATORS = ",;\t|"
_MOST_TOP_ROWS, _LONGEST_TOP = 20, 2**16
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # A row that starts with a spreadsheet's error is no comment.
_Row = TypeVar("_Row")


class Start(NamedTuple):
    """The first row below a file's titles."""

    separator: str
    line: int
    cells: list[str]


def _csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are neither empty nor comments, with their line numbers."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if (joined := "".join(row).strip()) and not _COMMENT.match(joined):
                yield reader.line_num, row
    except csv.Error as error:
        raise InputError(f"cannot be read as CSV: {error}", line=reader.line_num) from None


def below_titles(rows: Iterable[_Row], is_start: Callable[[_Row], bool]) -> Iterator[_Row]:
    """The rows from the first that `is_start` on, or none if that is not near the top."""
    rest = iter(rows)
    start = next(filter(is_start, islice(rest, _MOST_TOP_ROWS)), None)
    return iter(()) if start is None else chain([start], rest)


def csv_starts(text: str, is_start: Callable[[list[str], list[str]], bool]) -> Iterator[Start]:
    """Where the table starts, under each separator that shows one. `is_start` gets a row and the next."""
    for separator in _SEPARATORS:
        pairs = pairwise(chain(_csv_rows(text[:_LONGEST_TOP], separator), [(0, [])]))
        for row, _ in islice(below_titles(pairs, lambda pair: is_start(pair[0][1], pair[1][1])), 1):
            yield Start(separator, *row)


def rows_below(text: str, start: Start) -> Iterator[tuple[int, list[str]]]:
    return (row for row in _csv_rows(text, start.separator) if row[0] > start.line)
