"""The column of a timeline CSV that says when each row was taken."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evolution.similarity.metric import MAX_SNAPSHOTS
from simulation.errors import InputError, quoted
from simulation.files.numerals import is_number, read_number
from simulation.game import Game

_TICKS, _TIME, _ROWS = "ticks", "time", "rows"
_SECONDS_IN = {"ms": 0.001, "seconds": 1.0, "minutes": 60.0, _TIME: 1.0}
_UNITS = {
    _TICKS: "(tick|round|turn|frame)s?",
    "seconds": "s|secs?|seconds?",
    "ms": "ms|msecs?|millis|milliseconds?",
    "minutes": "mins?|minutes?",
    _TIME: "(h+_)?(m+_ss)?",
    _ROWS: "snapshot|index|row",
}
"""The words for each, with the most exact clock first."""
_TIME_WORDS = re.compile(r"\b(game|elapsed|time|timestamp|t|in|no|number)\b")
_SAYS_TIME = re.compile(r"\b(elapsed|time|timestamp|t)\b")
_LATEST = 1e15
_CLOCK_TIME = re.compile(r"(?:([0-9]{1,4}):)?([0-9]{1,5}):([0-5][0-9](?:[.,][0-9]+)?)")
_DATE_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]")


class Clock(NamedTuple):
    name: str
    unit: str
    times: NDArray[np.float64]

    def rows_for(self, game: type[Game] | Game) -> NDArray[np.intp]:
        """The row that stands for each of the game's snapshots, from the first row's time to the last's."""
        steps = np.diff(self.times)
        if not steps.any():
            return np.arange(len(self.times))
        if self.unit == _TIME and np.median(steps) == game.ticks_per_snapshot:
            raise InputError("may count ticks or seconds; name it 'tick' or 'seconds'", field=self.name)
        ticks = 1 if self.unit == _TICKS else _SECONDS_IN[self.unit] * game.ticks_per_second
        places = (self.times - self.times[0]) * ticks / game.ticks_per_snapshot
        # Whole seconds on rows that are half a second apart are rounded times, and not repeated ones.
        if not steps.all() and np.abs(places - np.arange(len(places))).max() < _least_step(places):
            return np.arange(len(places))
        if places[-1] + 1 > MAX_SNAPSHOTS:
            cause = (
                f"read as {_spoken(self.unit)}, it spans more than the limit of {MAX_SNAPSHOTS:,} snapshots"
            )
            raise InputError(cause, field=self.name)
        return _nearest_or_last_before(places, np.arange(round(places[-1]) + 1))

    def keeps_pace_with(self, other: "Clock") -> bool:
        """False only if both count the same thing, and their rows are not equally far apart."""
        if self.unit != other.unit or min(len(self.times), len(other.times)) < 2:
            return True
        return bool(np.isclose(np.diff(self.times).mean(), np.diff(other.times).mean(), rtol=0.1))


def clock_unit(name: str) -> str | None:
    """What a column called `Time (s)`, `tick` or the like counts. None for a feature."""
    words = re.sub(r"[\W_]+", " ", re.sub(r"(tick|round|turn|frame)\(s\)", r"\1", name))
    rest = "_".join(_TIME_WORDS.sub("", words).split())
    if not rest and not _SAYS_TIME.search(words):
        return None if words.strip() == "game" else _ROWS
    return next((unit for unit, pattern in _UNITS.items() if re.fullmatch(pattern, rest)), None)


def most_exact(clocks: Sequence[Clock]) -> Clock | None:
    return min(clocks, key=lambda clock: list(_UNITS).index(clock.unit), default=None)


def counts_rows(unit: str) -> bool:
    return unit == _ROWS


def is_clock_time(cell: str) -> bool:
    return _clock_seconds(cell) is not None


def is_time(cell: str) -> bool:
    return is_number(_without_unit(cell)) or is_clock_time(cell)


def read_clock(name: str, unit: str, cells: Sequence[tuple[int, str]], decimal: str) -> Clock:
    """From each row's line and cell."""
    times: list[float] = []
    for line, cell in cells:
        try:
            if not is_time(cell):
                raise InputError(f"should be a number or a time such as 1:05, not {quoted(cell)}")
            seconds = _clock_seconds(cell)
            times.append(read_number(_without_unit(cell), decimal) if seconds is None else seconds)
            if len(times) > 1 and times[-1] < times[-2]:
                raise InputError(
                    "goes down here; snapshots should be in the order of time, and features have names"
                )
            if abs(times[-1]) > _LATEST:
                raise InputError(f"{quoted(cell)} is too large")
        except InputError as error:
            raise InputError(error.cause, line=line, field=name) from None
    in_seconds = unit != _ROWS and not all(is_number(cell) for _, cell in cells)
    return Clock(name, "seconds" if in_seconds else unit, np.array(times))


def _without_unit(cell: str) -> str:
    return cell.removesuffix("s")


def _clock_seconds(cell: str) -> float | None:
    if found := _CLOCK_TIME.fullmatch(cell):
        return 3600 * int(found[1] or 0) + 60 * int(found[2]) + float(found[3].replace(",", "."))
    if _DATE_TIME.match(cell):
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None


def _spoken(unit: str) -> str:
    return "seconds" if unit == _TIME else unit


def _least_step(places: NDArray[np.float64]) -> float:
    return float(np.diff(np.unique(places)).min())


def _nearest_or_last_before(places: NDArray[np.float64], wanted: NDArray[np.intp]) -> NDArray[np.intp]:
    """A value holds until the next row, which may be up to half a snapshot late."""
    before = np.searchsorted(places, wanted, side="right") - 1
    after = np.minimum(before + 1, len(places) - 1)
    is_nearer = places[after] - wanted < np.minimum(wanted - places[before], 0.5)
    return np.where(is_nearer, after, before)
