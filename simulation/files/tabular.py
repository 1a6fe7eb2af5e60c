"""The rows of a table in a text file, however an editor or a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from simulation.errors import InputError, quoted
from simulation.files.numerals import is_whole, read_whole

SEPARATORS = ",;\t|"
_AS_SPACES = str.maketrans(dict.fromkeys(SEPARATORS + '"\ufeff', " "))
_MOST_TOP_ROWS, _LONGEST_TOP = 20, 2**16
SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|average|avg|mean|median|min(imum)?|max(imum)?|count):?", re.IGNORECASE
)
"""The label of a row of totals."""
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # A row that starts with a spreadsheet's error is no comment.


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def comment_column(self) -> int | None:
        """The column of the first filled cell, if that starts with `#`."""
        first = next((n for n, cell in enumerate(self.cells) if cell.strip()), 0)
        return first if _COMMENT.match(self.cell(first)) else None

    def whole(self, column: int, name: str, low: int, high: int) -> int:
        cell = self.cell(column)
        if not is_whole(cell) or not low <= (value := read_whole(cell)) <= high:
            cause = f"should be a whole number from {low} to {high}, not {quoted(cell)}"
            raise InputError(cause, line=self.line, field=name)
        return value

    def check_length(self, cells: int) -> None:
        if len(self.cells) != cells:
            raise InputError(f"has {len(self.cells)} values, but needs {cells}", line=self.line)


class Table(NamedTuple):
    """A CSV, from the first row below its titles."""

    text: str | Iterable[str]
    """Whole, or line by line."""
    separator: str
    first: Row

    def rows(self, is_data: Callable[[Row], bool]) -> Iterator[Row]:
        """The rows from `first` on. One that starts with `#` is a comment, unless it `is_data`."""
        rows = (row for row in _csv_rows(self.text, self.separator) if row.line >= self.first.line)
        for number, row in enumerate(rows):
            if number == 1 and _is_underline(row):
                continue
            if "\n" in (joined := "".join(row.cells)):
                self._check_quotes(row, is_data)
            if number == 0 or "#" not in joined or row.comment_column is None or is_data(row):
                yield row

    def _check_quotes(self, row: Row, is_data: Callable[[Row], bool]) -> None:
        """A note may have several lines, but one that holds rows of the table began with a stray quote."""
        lines = (line for cell in row.cells if "\n" in cell for line in cell.split("\n"))
        if any(is_data(Row(row.line, line.split(self.separator))) for line in lines):
            raise InputError('a quote (") opens here and is not closed; close or remove it', line=row.line)


def find_tables(text: str, is_first: Callable[[Row, list[Row]], bool]) -> Iterator[Table]:
    """The table under each separator that shows one. `is_first` gets a row, and some of those below it."""
    for separator in SEPARATORS:
        top, titles = top_rows(text, separator), 0
        for number, row in enumerate(top, start=1):
            if is_first(row, top[number:]):
                yield Table(text, separator, row)
                break
            titles += row.comment_column is None
            if titles == _MOST_TOP_ROWS:
                break


def top_rows(text: str, separator: str) -> list[Row]:
    """Enough of them to tell how a table is laid out."""
    top = islice(_csv_rows(text[:_LONGEST_TOP], separator), 10 * _MOST_TOP_ROWS)
    return [row for row in top if not _is_underline(row)]


def word_rows(text: str, width: int = 0) -> Iterator[Row]:
    """The rows of a table whose cells are single words, between spaces or any separators.

    In a line that would have more than `width` cells, the commas may belong to numbers.
    """
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        cells = line.translate(_AS_SPACES).split()
        if 0 < width < len(cells) <= 4 * width:
            rows = (row for each in SEPARATORS + " " for row in _csv_rows(line, each))
            parted = ([cell.strip() for cell in row.cells if cell.strip()] for row in rows)
            cells = next((each for each in parted if len(each) == width), cells)
        if cells:
            yield Row(number, cells)


def below_titles(rows: Iterable[Row], is_data: Callable[[Row], bool]) -> Iterator[Row]:
    """The rows from the first that `is_data` on, without comments, or none if that is not near the top."""
    rest = iter(rows)
    first = next(filter(is_data, islice(rest, _MOST_TOP_ROWS)), None)
    return iter(()) if first is None else chain([first], (row for row in rest if row.comment_column is None))


def _is_underline(row: Row) -> bool:
    return not "".join(row.cells).strip("-=: ")


def _csv_rows(text: str | Iterable[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty, each with the line on which it starts."""
    lines = io.StringIO(text, newline=None) if isinstance(text, str) else text
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot be read as CSV: {error}; is a quote left open?", line=line) from None
