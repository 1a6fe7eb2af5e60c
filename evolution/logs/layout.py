"""How a log's file is laid out: its separator, its header if it has one, and its columns' names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, Self

from evolution.logs.columns import is_blank, is_truth, plain
from simulation.errors import InputError, quoted, unknown
from simulation.files import text_stream
from simulation.files.numerals import COMMA, EITHER, POINT, decimal_mark, is_number
from simulation.files.tabular import SEPARATORS, SUMMARY, Row, Table, top_rows
from simulation.trees.expressions import RESERVED_WORDS

MAX_COLUMNS = 200
LONGEST_NAME = 40
_TOP_CHARACTERS = 2**16
_SPACE = " "
_SEPARATORS = SEPARATORS.replace(COMMA, "") + COMMA + _SPACE
"""Of two that fit alike the first wins, since commas and spaces also stand inside cells."""


@dataclass(frozen=True)
class Layout:
    separator: str
    header: Row | None
    top: Sequence[Row]
    """The first rows of data."""
    width: int

    @classmethod
    def of(cls, file: IO[bytes]) -> Self:
        with text_stream(file) as stream:
            text = stream.read(_TOP_CHARACTERS)
        if len(text) == _TOP_CHARACTERS:
            text = text.rpartition("\n")[0] or text
        tops = {each: top_rows("".join(_tidy(text.splitlines(True), each)), each) for each in _SEPARATORS}
        separator = max(tops, key=lambda each: round(_usual_width(tops[each])[1], 1))
        width = _usual_width(rows := tops[separator])[0]
        if width > MAX_COLUMNS:
            raise InputError(
                f"the log has over {MAX_COLUMNS} columns, which is the limit; "
                "log a few features, such as distances, in place of an image or a grid"
            )
        starts = [n for n, row in enumerate(rows) if _may_start(row, width)]
        if len(starts) < 2:
            raise InputError("this is not a log: a table with a row for each step, and two or more columns")
        first = rows[starts[0]]
        below = [row for row in rows[starts[0] + 1 :] if row.comment_column is None or _is_data(row, width)]
        if _is_header(first, below):
            return cls(separator, first, below, _filled_width([first, *below], width))
        header = _commented_header(rows[: starts[0]], width)
        return cls(separator, header, [first, *below], _filled_width([first, *below], width))

    @cached_property
    def titles(self) -> list[str]:
        """As the header has them, or else empty."""
        return [plain(self.header.cell(n)) if self.header else "" for n in range(self.width)]

    @cached_property
    def names(self) -> list[str]:
        """Those that expressions can use."""
        taken = set(RESERVED_WORDS)
        return [free_name(title, f"column_{n + 1}", taken) for n, title in enumerate(self.titles)]

    @cached_property
    def decimal(self) -> str:
        """For columns that do not show their own."""
        shown = decimal_mark(cell for row in self.top for cell in row.cells)
        return shown or (EITHER if self.separator == ";" else POINT)

    @cached_property
    def _fewest_cells(self) -> int:
        """Some programs leave out a row's last cells where they are empty."""
        if self.separator == _SPACE:
            return self.width
        return max(n + 1 for n in range(self.width) if not n or all(row.cell(n) for row in self.top[:-1]))

    def find(self, given: str, field: str, names: Sequence[str] = ()) -> int:
        """A column by one of `names`, its own name or title, or its number from 1."""
        given = plain(given)
        for fold in (str, str.casefold):
            for known in (names, self.names, self.titles):
                if given and fold(given) in (folded := list(map(fold, known))):
                    return folded.index(fold(given))
        if given in map(str, range(1, self.width + 1)):
            return int(given) - 1
        cause = unknown("column", given, names or self.names)
        if not self.header:
            cause = (
                f"unknown column {quoted(given)}; the log has no header, so give a number, 1 to {self.width}"
            )
        raise InputError(cause, field=field)

    def rows(self, text: IO[str]) -> Iterator[Row]:
        """The rows of data, each with `width` cells. Repeated headers and closing totals are left out."""
        table = Table(_tidy(text, self.separator), self.separator, self.top[0])
        header, width = self.header.cells if self.header else None, self.width
        labels = {cell for row in self.top[:-1] if _is_data(row, width) for cell in row.cells[:1]}
        closing: list[Row] = []
        for row in table.rows(partial(_is_data, width=width)):
            if row.cells == header:
                continue
            label = row.cells[0] or next(filter(None, row.cells))
            if label[0].isalpha() and label not in labels and (SUMMARY.fullmatch(label) or _filled(row) == 1):
                closing.append(row)
                continue
            if closing:
                yield from map(self._fitted, closing)
                closing.clear()
            yield row if len(row.cells) == width else self._fitted(row)

    def _fitted(self, row: Row) -> Row:
        extra = "".join(row.cells[self.width :]).strip()
        if extra or len(row.cells) < self._fewest_cells:
            row.check_length(self.width)
        return Row(row.line, (row.cells + [""] * self.width)[: self.width])


def free_name(text: str, otherwise: str, taken: set[str]) -> str:
    """A name for `text` that trees can use, and that is not `taken` in any letter case. It is then taken."""
    stem = "_".join(re.findall(r"\w+", text))[:LONGEST_NAME] or otherwise
    name = stem = stem if re.match(r"[^\W\d]", stem) else f"_{stem}"
    number = 0
    while name.casefold() in taken:
        number += 1
        name = f"{stem}_{number if number > 1 else ''}"
    taken.add(name.casefold())
    return name


def _tidy(lines: Iterable[str], separator: str) -> Iterable[str]:
    return (line.expandtabs(1).strip() + "\n" for line in lines) if separator == _SPACE else lines


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _usual_width(rows: Sequence[Row]) -> tuple[int, float]:
    """The commonest number of cells above one, and the share of the rows that have it."""
    rows = [row for row in rows if row.comment_column is None] or rows
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return next(((width, count / len(rows)) for width, count in widths.most_common(1)), (0, 0))


def _filled_width(rows: Sequence[Row], width: int) -> int:
    """Without the empty cells that a separator at the end of each row makes."""
    return next((n + 1 for n in reversed(range(width)) if any(row.cell(n) for row in rows)), width)


def _is_data(row: Row, width: int) -> bool:
    return len(row.cells) == width and any(map(is_number, row.cells)) and row.cell(0) != "#"


def _may_start(row: Row, width: int) -> bool:
    """Unlike a title or a comment."""
    is_comment = row.comment_column is not None and not (row.cell(0) == "#" and len(row.cells) == width)
    return abs(len(row.cells) - width) <= 1 and _filled(row) > max(1, width / 3) and not is_comment


def _is_header(first: Row, below: Sequence[Row]) -> bool:
    if len(first.cells) > 3 and first.cells == list(map(str, range(len(first.cells)))):
        return True  # As pandas names them.
    columns = [(first.cell(n), [row.cell(n) for row in below]) for n in range(len(first.cells))]
    above_values = [top for top, cells in columns if 2 * sum(map(_is_value, cells)) > len(cells)]
    if above_values:
        return sum(map(_is_value, above_values)) < sum(
            not (_is_value(x) or is_blank(x)) for x in above_values
        )
    return 2 * sum(top in cells[:-1] for top, cells in columns) < len(columns)


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_truth(cell)


def _commented_header(above: Sequence[Row], width: int) -> Row | None:
    """NumPy writes `# x y action`."""
    if not above or above[-1].comment_column != 0:
        return None
    first, *rest = above[-1].cells
    cells = [name, *rest] if (name := first.lstrip("# ")) else rest
    return Row(above[-1].line, cells) if len(cells) == width else None
