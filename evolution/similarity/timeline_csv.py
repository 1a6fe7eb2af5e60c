"""Timelines as CSV: a line of feature names, then a line for each snapshot."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from evolution.similarity.metric import MAX_SNAPSHOTS
from simulation.csv_rows import Start, csv_starts, rows_below
from simulation.errors import InputError, quoted, reading, unknown
from simulation.game import Timeline

MAX_FEATURES = 100
_CLOCKS = {"", "tick", "ticks", "round", "time", "second", "seconds", "snapshot", "index"}
"""Columns that number the snapshots, and are not features."""
_LARGEST_VALUE = 1e15
_NUMERIC = re.compile(r"[+-]?[.,]?[0-9][0-9.,'\s]*(e[+-]?[0-9]+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([,.'\s])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,][0-9]+)?")


class NamedTimeline(NamedTuple):
    features: tuple[str, ...]
    snapshots: Timeline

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
    start = None if text.lstrip().startswith("{") else _find_start(text)
    if start is None:
        return False
    _, first = next(rows_below(text, start))
    # A title over a wide table is no line of names.
    return _count_numbers(first) <= 2 * sum(map(bool, _names(start.cells))) + 1


def read_timeline(text: str, source: str = "") -> NamedTimeline:
    with reading(source):
        start = _find_start(text)
        if start is None:
            raise InputError("a timeline needs a line of feature names, and then lines of numbers")
        rows = list(islice(rows_below(text, start), MAX_SNAPSHOTS + 1))
        if len(rows) > MAX_SNAPSHOTS:
            raise InputError(f"the timeline is over the limit of {MAX_SNAPSHOTS:,} snapshots")
        header = _without_remarks(_Header(start.separator, start.line, _names(start.cells)), rows)
        _check_names(header)
        _check_order(header, rows)
        features = tuple(name for name in header.names if name not in _CLOCKS)
        return NamedTimeline(features, np.array([_snapshot(header, *row) for row in rows]))


class _Header(NamedTuple):
    separator: str
    line: int
    names: list[str]


def _plain(name: str) -> str:
    return "_".join(name.casefold().replace("-", " ").split())


def _names(row: list[str]) -> list[str]:
    return [_plain(cell) for cell in row]


def _find_start(text: str) -> Start | None:
    """The header, under the separator that gives it the most columns."""
    starts = csv_starts(text, lambda row, below: _heads_actions(row) or _heads_numbers(row, below))
    headers = (start for start in starts if not _heads_actions(start.cells))
    return max(headers, key=lambda start: len(start.cells), default=None)


def _heads_actions(row: list[str]) -> bool:
    """A list of actions can be mostly numbers too, but is no timeline."""
    return "action" in _names(row)


def _heads_numbers(row: list[str], below: list[str]) -> bool:
    names = _names(row)
    named = [cell for name, cell in zip(names, below, strict=False) if name]
    return not _count_numbers(row) and 2 * _count_numbers(named) > sum(map(bool, names))


def _count_numbers(row: list[str]) -> int:
    return sum(bool(_NUMERIC.fullmatch(cell.strip())) for cell in row)


def _without_remarks(header: _Header, rows: list[tuple[int, list[str]]]) -> _Header:
    """A column that holds no number is no feature."""
    columns = range(min(len(header.names), 2 * MAX_FEATURES))
    remarks = {n for n in columns if not any(_count_numbers(row[n : n + 1]) for _, row in rows)}
    return header._replace(names=["" if n in remarks else name for n, name in enumerate(header.names)])


def _check_names(header: _Header) -> None:
    features = [name for name in header.names if name not in _CLOCKS]
    if len(header.names) > 2 * MAX_FEATURES:
        raise InputError(f"is over the limit of {2 * MAX_FEATURES} columns", line=header.line)
    if not 0 < len(features) <= MAX_FEATURES:
        raise InputError(f"names {len(features)} features; 1 to {MAX_FEATURES} are allowed", line=header.line)
    for name in features:
        if features.count(name) > 1:
            raise InputError(f"has more than one column {quoted(name)}", line=header.line)


def _check_order(header: _Header, rows: list[tuple[int, list[str]]]) -> None:
    clocks = {name: column for column, name in reversed(list(enumerate(header.names))) if name in _CLOCKS}
    for name, column in clocks.items():
        cells = [(line, "".join(row[column : column + 1]).strip()) for line, row in rows]
        times = [(line, float(cell)) for line, cell in cells if re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell)]
        for (_, before), (line, time) in pairwise(times):
            if time < before:
                cause = "goes down here; snapshots should be in the order of time, and features have names"
                raise InputError(cause, line=line, field=name or f"column {column + 1}")


def _snapshot(header: _Header, line: int, row: list[str]) -> list[float]:
    if any(cell.strip() for cell in row[len(header.names) :]):
        raise InputError(f"has {len(row)} values under {len(header.names)} names", line=line)
    values = []
    for name, cell in zip(header.names, row + [""] * len(header.names), strict=False):
        if name not in _CLOCKS:
            try:
                values.append(_number(cell.strip(), header.separator))
            except InputError as error:
                raise InputError(error.cause, line=line, field=name) from None
    return values


def _number(cell: str, separator: str) -> float:
    # Where commas part the cells, a point is a decimal point. Semicolons come from where it may not be.
    if (match := _THOUSANDS_OR_DECIMALS.fullmatch(cell)) and (match[1] == "," or separator == ";"):
        raise InputError(f"{quoted(cell)} may have decimals or thousands; save it without digit grouping")
    grouped = None if match else _GROUPED.fullmatch(cell)
    try:
        value = float((cell.replace(grouped[1], "") if grouped else cell).replace(",", "."))
    except ValueError:
        raise InputError(f"should be a number, not {quoted(cell)}" if cell else "is empty") from None
    if not abs(value) <= _LARGEST_VALUE:
        raise InputError(f"should be a number of at most 15 digits, not {quoted(cell)}")
    return value
