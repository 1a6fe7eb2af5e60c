"""The similarity metric, exact, with the series of trends that attains it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from evolution.similarity import kernels
from evolution.similarity.kernels import Floats
from simulation.errors import InputError

MAX_SNAPSHOTS = 10_000


class Trend(NamedTuple):
    """A diagonal run of the matrix: from these two snapshots on, the timelines go side by side."""

    context: int
    evaluated: int
    length: int


class Similarity(NamedTuple):
    value: float
    """From 0 to 1, before the length penalty."""
    trends: list[Trend]
    """In order. They cover each evaluated snapshot once."""


def compare(context: ArrayLike, evaluated: ArrayLike) -> Similarity:
    """How well `evaluated` follows `context`. Each has a row for a snapshot and a column for a feature."""
    first, second = _scaled(context, evaluated)
    columns = second.shape[1]
    if not columns:
        return Similarity(0.0, [])
    worth, trends = _around_one_diagonal(first, second) or _Sweep(first, second).series(columns)
    return Similarity(min(max(worth / columns**3, 0.0), 1.0), trends)


def length_penalty(context_length: int, evaluated_length: int) -> float:
    """What equation 2 takes off the similarity, since a game that ends at once would match almost fully."""
    return abs(1 - evaluated_length / context_length)


def similarity_matrix(context: ArrayLike, evaluated: ArrayLike, size: int = 200) -> Floats:
    """The matrix for display: at most `size` evenly spaced context rows by evaluated columns."""
    first, second = (
        each[:, np.linspace(0, each.shape[1] - 1, min(size, each.shape[1])).round().astype(int)]
        for each in _scaled(context, evaluated)
    )
    matrix = np.ones((first.shape[1], second.shape[1]))
    for rows, columns in zip(first, second, strict=True):
        matrix -= np.abs(rows[:, None] - columns)
    return matrix


def warm_up() -> None:
    """Compile the kernels, or load them from the cache."""
    compare([[0]], [[0], [1]])


def _scaled(context: ArrayLike, evaluated: ArrayLike) -> tuple[Floats, Floats]:
    first, second = (np.require(each, np.float64, ("C", "W")) for each in (context, evaluated))
    if first.ndim != 2 or not first.size or first.shape[1:] != second.shape[1:]:
        raise InputError(
            "timelines should be tables of the same features, with a snapshot or more in the context; "
            f"these have the shapes {first.shape} and {second.shape}"
        )
    if max(len(first), len(second)) > MAX_SNAPSHOTS:
        raise InputError(f"a timeline is over the limit of {MAX_SNAPSHOTS:,} snapshots")
    scaled = np.empty(first.shape[::-1]), np.empty(second.shape[::-1])
    kernels.scale(first, second, *scaled)
    if not np.isfinite(scaled[0].sum() + scaled[1].sum()):
        raise InputError("a timeline holds a value that is not a finite number")
    return scaled


def _around_one_diagonal(context: Floats, evaluated: Floats) -> tuple[float, list[Trend]] | None:
    """The usual case, solved quickly: one whole diagonal, and short ends. None if that is not certain."""
    rows, columns = context.shape[1], evaluated.shape[1]
    values = np.empty(rows + columns - 1)
    kernels.value_diagonals(context, evaluated, values, np.empty(rows))
    record = float(values.max())
    if not _needs_whole_diagonal(record, columns):
        return None
    diagonals = np.flatnonzero(values != kernels.RULED_OUT)
    heads, tails = np.maximum(columns - 1 - diagonals, 0), np.maximum(diagonals + 1 - rows, 0)
    rivals = values[diagonals] + heads**3 + tails**3 >= record
    diagonals, heads, tails = diagonals[rivals], heads[rivals], tails[rivals]
    before = _Sweep(context, evaluated[:, : heads.max()])
    after = _Sweep(context[:, ::-1], evaluated[:, ::-1][:, : tails.max()])
    worths = values[diagonals] + before.best[heads] + after.best[tails]
    winner = worths.argmax()
    diagonal, head, tail = int(diagonals[winner]), int(heads[winner]), int(tails[winner])
    middle = Trend(head + diagonal - columns + 1, head, columns - head - tail)
    ending = [
        Trend(rows - row - length, columns - column - length, length)
        for row, column, length in reversed(after.series(tail)[1])
    ]
    return float(worths[winner]), [*before.series(head)[1], middle, *ending]


def _needs_whole_diagonal(record: float, columns: int) -> bool:
    """Whether a series that is worth `record` or more can be best only if it holds a whole diagonal.

    With n columns, a series whose longest run leaves r of them is worth at most (n - r)³ + r³, which limits
    r. Giving that run one more cell gains at least 2(record - r³)/n, and costs its neighbour at most 3r².
    """
    share = record / columns**3
    if share <= 1 / 4:
        return False
    rest = (1 - ((4 * share - 1) / 3) ** 0.5) / 2  # The r/n at which (n - r)³ + r³ equals the record.
    return bool(2 * (share - rest**3) > 3 * rest**2)


class _Sweep:
    """Any case, solved by dynamic programming, for every number of leading columns."""

    def __init__(self, context: Floats, evaluated: Floats) -> None:
        rows, columns = context.shape[1], evaluated.shape[1]
        self.best = np.zeros(columns + 1)
        self._last_runs = np.empty((columns + 1, 2), np.int64)
        if columns:
            sums = np.empty((min(rows, columns) + 1, rows + 1), np.int64)
            timelines = np.ascontiguousarray(context), np.ascontiguousarray(evaluated)
            kernels.sweep(*timelines, self.best, self._last_runs, sums, np.empty(rows + columns))

    def series(self, columns: int) -> tuple[float, list[Trend]]:
        trends, stop = [], columns
        while stop:
            row, start = self._last_runs[stop].tolist()
            trends.append(Trend(row, start, stop - start))
            stop = start
        return float(self.best[columns]), trends[::-1]
