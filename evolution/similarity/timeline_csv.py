"""Timelines as CSV: a line of feature names, then a line for each snapshot."""

import csv
import io
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from evolution.similarity.metric import MAX_SNAPSHOTS
from evolution.similarity.timeline_clock import (
    Clock,
    clock_unit,
    counts_rows,
    is_clock_time,
    is_time,
    most_exact,
    read_clock,
)
from simulation.errors import InputError, quoted, reading, unknown
from simulation.files.numerals import COMMA, EITHER, POINT, decimal_mark, is_number, read_number
from simulation.files.tabular import SUMMARY, Row, Table, find_tables
from simulation.game import Game, Timeline

MAX_FEATURES = 100
_LARGEST_VALUE = 1e15
_FEWEST_TO_TELL = 20
"""Shorter timelines may well be the starts of two games."""
_MOST_ROWS = 2 * MAX_SNAPSHOTS  # With totals and rows that are commented out.
_SUMMARIES: Sequence[Callable[..., Timeline]] = (np.sum, np.mean, np.median, np.min, np.max)
_TOO_LONG = f"the timeline is over the limit of {MAX_SNAPSHOTS:,} snapshots"


class NamedTimeline(NamedTuple):
    features: tuple[str, ...]
    snapshots: Timeline
    clock: Clock | None = None
    """When each snapshot was taken. Without it they are one snapshot interval apart."""

    def of_game(self, game: type[Game] | Game) -> Timeline:
        """The snapshots as the game would take them: its features, at its interval."""
        snapshots = self.in_order(game.features)
        return snapshots if self.clock is None else snapshots[self.clock.rows_for(game)]

    def is_of(self, game: type[Game] | Game) -> bool:
        return set(map(_plain, self.features)) == set(map(_plain, game.features))

    def is_taken_from(self, other: "NamedTimeline") -> bool:
        """Whether its snapshots are the other's first ones, or every second one of those, and so on."""
        if set(map(_plain, self.features)) != set(map(_plain, other.features)):
            return False
        own, all_rows = self.snapshots, other.in_order(self.features)
        if len(own) < _FEWEST_TO_TELL:
            return np.array_equal(own, all_rows)
        return any(
            np.array_equal(own, all_rows[first::step][: len(own)])
            for step in range(1, len(all_rows) // (len(own) - 1) + 1)
            for first in {0, step - 1}
        )

    def in_order(self, features: Sequence[str]) -> Timeline:
        """The snapshots with their columns as in `features`, which must name the same ones."""
        own, wanted = [_plain(name) for name in self.features], [_plain(name) for name in features]
        for name in own:
            if name not in wanted:
                raise InputError(unknown("column", name, features))
        if missing := [name for name in wanted if name not in own]:
            raise InputError(f"has no column for {', '.join(missing)}")
        return self.snapshots[:, [own.index(name) for name in wanted]]


def write_timeline(features: Sequence[str], snapshots: Timeline) -> str:
    text = io.StringIO()
    rows = ([repr(value).removesuffix(".0") for value in row] for row in snapshots.tolist())
    csv.writer(text, lineterminator="\n").writerows([features, *rows])
    return text.getvalue()


def is_timeline(text: str) -> bool:
    """Whether the text starts like a table of numbers under their names, and so is no recording."""
    return not text.lstrip().startswith("{") and _find_table(text) is not None


def read_timeline(text: str, source: str = "", features: Collection[str] = ()) -> NamedTimeline:
    """A column that is named in `features` is one, even if its name is that of a clock."""
    with reading(source):
        table = _find_table(text)
        if table is None:
            raise InputError("a timeline needs a line of feature names, and then lines of numbers")
        columns = _Columns(table, features)
        rows = columns.without_summaries()
        snapshots = np.column_stack([columns.values(column, rows) for column in columns.features])
        count = len(rows) - _unlabelled_summaries(snapshots)
        rows, snapshots = rows[:count], snapshots[:count]
        names = tuple(columns.names[column] for column in columns.features)
        return NamedTimeline(names, snapshots, columns.clock(rows))


class _Columns:
    """Which columns are features and which are clocks. Those that hold no number are notes."""

    def __init__(self, table: Table, features: Collection[str]) -> None:
        self.names = _names(table.first)
        if len(self.names) > 2 * MAX_FEATURES:
            raise InputError(f"is over the limit of {2 * MAX_FEATURES} columns", line=table.first.line)
        self._separator = table.separator
        rows = list(islice(table.rows(self._has_numbers), 1, _MOST_ROWS + 1))
        if len(rows) == _MOST_ROWS:
            raise InputError(_TOO_LONG)
        self.features: list[int] = []
        self._clocks: dict[int, str] = {}
        self._sort_columns(rows, set(map(_plain, features)))
        self._check_names(table.first.line)
        # A # comments a row out only if it stands before a value, and not in a note.
        self._rows = [row for row in rows if row.comment_column not in (*self.features, *self._clocks)]

    def without_summaries(self) -> list[Row]:
        """The snapshots' rows, without labelled totals and what is written below the table."""
        rows = [row for row in self._rows if not self._is_summary(row)]
        while len(rows) > 1 and self._is_footer(rows[-1]):
            rows.pop()
        if not rows:
            raise InputError("the timeline has no snapshots")
        if len(rows) > MAX_SNAPSHOTS:
            raise InputError(_TOO_LONG)
        for row in rows:
            if any(cell.strip() for cell in row.cells[len(self.names) :]):
                raise InputError(f"has {len(row.cells)} values under {len(self.names)} names", line=row.line)
        return rows

    def values(self, column: int, rows: list[Row]) -> list[float]:
        decimal, values = self._decimal_of(column, rows), {}
        for row in rows:
            if (cell := row.cell(column)) not in values:
                try:
                    values[cell] = _value(cell, decimal)
                except InputError as error:
                    raise InputError(error.cause, line=row.line, field=self.names[column]) from None
        return [values[row.cell(column)] for row in rows]

    def clock(self, rows: list[Row]) -> Clock | None:
        clocks = []
        for column, unit in self._clocks.items():
            cells = [(row.line, row.cell(column)) for row in rows]
            if counts_rows(unit):
                cells = [(line, cell) for line, cell in cells if is_time(cell)]
            name = self.names[column] or f"column {column + 1}"
            clocks.append(read_clock(name, unit, cells, self._decimal_of(column, rows)))
        return most_exact([clock for clock in clocks if not counts_rows(clock.unit)])

    def _sort_columns(self, rows: list[Row], known: set[str]) -> None:
        unreadable = {}
        for column, name in enumerate(self.names):
            cells = [row.cell(column) for row in rows]
            unit = None if name in known else clock_unit(name)
            if unit is None and any(map(is_number, cells)):
                self.features.append(column)
            elif unit and any(map(is_time, cells)):
                self._clocks[column] = unit
            elif 2 * sum(map(is_clock_time, cells)) > len(cells):
                self._clocks[column] = "time"
            elif unit and not counts_rows(unit) and any(cell[:1].isdigit() for cell in cells):
                unreadable[column] = unit
        if all(map(counts_rows, self._clocks.values())):  # They are all we have, so reading them must fail.
            self._clocks |= unreadable

    def _decimal_of(self, column: int, rows: list[Row]) -> str:
        # Where commas part the cells, a point is a decimal point. Semicolons come from where it may not be.
        cells = [row.cell(column) for row in rows]
        if self._separator != ";" and COMMA not in "".join(cells) and self._decimal != COMMA:
            return POINT
        return decimal_mark(cells) or self._decimal

    @cached_property
    def _decimal(self) -> str:
        """The mark of all the columns that show one."""
        columns = [[row.cell(column) for row in self._rows] for column in self.features]
        if self._separator != ";" and not any(COMMA in "".join(cells) for cells in columns):
            return POINT
        marks = set(map(decimal_mark, columns)) - {EITHER}
        return marks.pop() if len(marks) == 1 else EITHER

    def _has_numbers(self, row: Row) -> bool:
        return 2 * _count_numbers(row.cells) >= max(sum(map(bool, self.names)), 1)

    def _is_summary(self, row: Row) -> bool:
        has_time = any(is_time(row.cell(column)) for column in self._clocks)
        return not has_time and any(SUMMARY.fullmatch(cell.strip()) for cell in row.cells)

    def _is_footer(self, row: Row) -> bool:
        """Words in place of a time, in any language, or a line of text."""
        times = [row.cell(column) for column in self._clocks]
        if any(map(is_time, times)):
            return False
        is_text = not _count_numbers(row.cells) and not any(map(row.cell, self.features[1:]))
        return (is_text and len(self.features) > 1) or any(time[:1].isalpha() for time in times)

    def _check_names(self, line: int) -> None:
        features = [self.names[column] for column in self.features]
        if not 0 < len(features) <= MAX_FEATURES:
            raise InputError(f"names {len(features)} features; 1 to {MAX_FEATURES} are allowed", line=line)
        for name in features:
            if features.count(name) > 1:
                raise InputError(f"has more than one column {quoted(name)}", line=line)


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def _names(row: Row) -> list[str]:
    """NumPy puts a # before the names."""
    return [_plain(cell.strip().removeprefix("#")) for cell in row.cells]


def _find_table(text: str) -> Table | None:
    """Under the separator that gives the header the most columns."""
    tables = find_tables(text, lambda row, below: _heads_actions(row) or _heads_numbers(row, below))
    timelines = (table for table in tables if not _heads_actions(table.first))
    return max(timelines, key=lambda table: len(table.first.cells), default=None)


def _heads_actions(row: Row) -> bool:
    """A list of actions can be mostly numbers too, but is no timeline."""
    return "action" in map(_plain, row.cells)


def _heads_numbers(row: Row, below: list[Row]) -> bool:
    names = _names(row)
    first = next((each for each in below if each.comment_column is None or _count_numbers(each.cells)), None)
    if first is None or _count_numbers(row.cells):
        return False
    named = [cell for name, cell in zip(names, first.cells, strict=False) if name]
    count, filled = sum(map(bool, names)), sum(bool(cell.strip()) for cell in first.cells)
    # A title or a comment over a wider table is no line of names.
    fits = filled <= 2 * count + 1 if row.comment_column is None else len(first.cells) == len(names)
    return fits and count < 2 * _count_numbers(named)


def _count_numbers(cells: list[str]) -> int:
    return sum(is_time(cell.strip()) for cell in cells[: 4 * MAX_FEATURES])


def _value(cell: str, decimal: str) -> float:
    if abs(value := read_number(cell, decimal)) > _LARGEST_VALUE:
        raise InputError(f"should be a number of at most 15 digits, not {quoted(cell)}")
    return value


def _unlabelled_summaries(snapshots: Timeline) -> int:
    """How many of the last rows are a spreadsheet's sums, means and so on. One must be no snapshot."""
    for count in reversed(range(1, min(len(_SUMMARIES) + 1, len(snapshots)))):
        above, last = snapshots[:-count], snapshots[-count:]
        is_far_above = last > 2 * abs(above).max(axis=0)
        is_fractional = (last % 1 != 0) & (above % 1 == 0).all(axis=0) & (len(above) > len(_SUMMARIES))
        if (is_far_above | is_fractional).any():
            summaries = [each(above, axis=0) for each in _SUMMARIES]
            if all(any(np.allclose(row, each, rtol=1e-3, atol=0.05) for each in summaries) for row in last):
                return count
    return 0
