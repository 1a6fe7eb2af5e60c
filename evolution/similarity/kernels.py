"""The metric's inner loops.

Timelines come scaled and transposed: a row for each feature, so that the similarity of two snapshots is 1
minus the sum of their differences. In the matrix, rows are context snapshots and columns evaluated ones.
Diagonal number d holds the cells whose row - column + columns - 1 is d. A run of L cells is worth L² times
their sum.
"""

import numpy as np
from numpy.typing import NDArray

from simulation.jit import entry_kernel, kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

BLOCK = 32
"""How many snapshots are added up and compared at once, to rule diagonals out cheaply."""
RULED_OUT = -1.0


@entry_kernel
def scale(context: Floats, evaluated: Floats, scaled_context: Floats, scaled_evaluated: Floats) -> None:
    """Transpose both timelines, and divide each feature by its joint range and the number of features."""
    features = context.shape[1]
    for feature in range(features):
        first, second = scaled_context[feature], scaled_evaluated[feature]
        first_low, first_high = _copy_column(context, feature, first)
        second_low, second_high = _copy_column(evaluated, feature, second)
        low, high = min(first_low, second_low), max(first_high, second_high)
        divisor = (high - low) * features if high > low else 1.0
        for index in range(len(first)):
            first[index] = (first[index] - low) / divisor
        for index in range(len(second)):
            second[index] = (second[index] - low) / divisor


@kernel
def _copy_column(timeline: Floats, feature: int, copy: Floats) -> tuple[float, float]:
    low, high = np.inf, -np.inf
    for index in range(len(copy)):
        copy[index] = value = timeline[index, feature]
        low, high = min(low, value), max(high, value)
    return low, high


@entry_kernel
def value_diagonals(context: Floats, evaluated: Floats, values: Floats, scratch: Floats) -> None:
    """The worth of each whole diagonal, or RULED_OUT.

    That is one that crosses at most half the columns, or that loses to another even between perfect ends.
    """
    rows, columns = context.shape[1], evaluated.shape[1]
    record = _worth(context, evaluated, columns - 1, scratch)
    first, last = 0, len(values) - 1
    while first < columns - 1 and _ceiling(first, rows, columns, 0.0) < record:
        first += 1
    while last > columns - 1 and _ceiling(last, rows, columns, 0.0) < record:
        last -= 1
    _least_distances(context, evaluated, first, last, values, scratch)
    favourite = first
    for diagonal in range(len(values)):
        is_open = first <= diagonal <= last
        values[diagonal] = _ceiling(diagonal, rows, columns, values[diagonal]) if is_open else RULED_OUT
        if values[diagonal] > values[favourite]:
            favourite = diagonal
    record = max(record, _worth(context, evaluated, favourite, scratch))
    for diagonal in range(first, last + 1):
        # The margin is far above rounding errors, so the diagonal that set the record always stays.
        is_open = values[diagonal] >= record - 1e-10 * columns**3
        values[diagonal] = _worth(context, evaluated, diagonal, scratch) if is_open else RULED_OUT
        record = max(record, values[diagonal])


@kernel
def _span(diagonal: int, rows: int, columns: int) -> tuple[int, int]:
    """The columns that a diagonal crosses."""
    return max(columns - 1 - diagonal, 0), min(rows + columns - 1 - diagonal, columns)


@kernel
def _ceiling(diagonal: int, rows: int, columns: int, distance: float) -> float:
    """The most that a series can be worth with this whole diagonal, whose cells lose `distance` in all."""
    start, stop = _span(diagonal, rows, columns)
    if 2 * (stop - start) <= columns:
        return RULED_OUT
    return (stop - start) ** 2 * (stop - start - distance) + start**3 + (columns - stop) ** 3


@kernel
def _worth(context: Floats, evaluated: Floats, diagonal: int, scratch: Floats) -> float:
    columns = evaluated.shape[1]
    start, stop = _span(diagonal, context.shape[1], columns)
    cells = scratch[: stop - start]
    cells[:] = 1.0
    for feature in range(len(context)):
        first, second = context[feature, start + diagonal - columns + 1 :], evaluated[feature, start:]
        for index in range(len(cells)):
            cells[index] -= abs(first[index] - second[index])
    return len(cells) ** 2 * max(_total(cells), 0.0)


@kernel
def _least_distances(
    context: Floats, evaluated: Floats, first: int, last: int, distances: Floats, scratch: Floats
) -> None:
    """A floor under each diagonal's distance: a difference of sums is at most the sum of the differences."""
    rows, columns = context.shape[1], evaluated.shape[1]
    distances[:] = 0.0
    if rows < BLOCK:
        return
    windows = scratch[: rows - BLOCK + 1]
    for feature in range(len(context)):
        _window_sums(context[feature], windows)
        for column in range(0, columns - BLOCK + 1, BLOCK):
            top = columns - 1 - column  # The diagonal through this column's first row.
            low, high = max(first - top, 0), max(last + 1 - top, 0)
            block = _total(evaluated[feature, column : column + BLOCK])
            _add_distances(distances[top + low :], windows[low:high], block)


@kernel
def _window_sums(series: Floats, windows: Floats) -> None:
    windows[0] = total = _total(series[:BLOCK])
    for index in range(1, len(windows)):
        total += series[index + BLOCK - 1] - series[index - 1]
        windows[index] = total


@kernel
def _add_distances(totals: Floats, series: Floats, value: float) -> None:
    for index in range(len(series)):
        totals[index] += abs(series[index] - value)


@kernel
def _total(series: Floats) -> float:
    total = 0.0
    for index in range(len(series)):
        total += series[index]
    return total


# Sums are whole numbers of this unit, which lets the compiler vectorise the search for their maximum.
_UNIT = 2.0**-48


@entry_kernel
def sweep(
    context: Floats, evaluated: Floats, best: Floats, last_runs: Integers, sums: Integers, scratch: Floats
) -> None:
    """For each number of leading columns, the best series' worth, and its last run's first row and column.

    `sums` is a ring of the latest columns' sums along the diagonals. `ceilings[start]` is never below the
    best sum of a run from that column to the present one, so few runs need to be looked at.
    """
    rows, columns = context.shape[1], evaluated.shape[1]
    distances, ceilings = scratch[:rows], scratch[rows:]
    sums[0] = 0
    best[0] = 0.0
    favourite = 0
    for stop in range(1, columns + 1):
        distances[:] = 0.0
        for feature in range(len(context)):
            _add_distances(distances, context[feature], evaluated[feature, stop - 1])
        best_cell = _extend(sums[(stop - 1) % len(sums)], sums[stop % len(sums)], distances) * _UNIT
        earliest = max(stop - rows, 0)
        favourite = max(favourite, earliest)
        ceilings[stop - 1] = 0.0
        record = best[favourite] + (stop - favourite) ** 2 * (_best_sum(sums, favourite, stop) * _UNIT)
        for start in range(earliest, stop):
            ceilings[start] += best_cell
            if best[start] + (stop - start) ** 2 * ceilings[start] > record:
                ceilings[start] = _best_sum(sums, start, stop) * _UNIT
                worth = best[start] + (stop - start) ** 2 * ceilings[start]
                if worth > record:
                    record, favourite = worth, start
        best[stop] = record
        last_runs[stop, 0], last_runs[stop, 1] = _best_row(sums, favourite, stop), favourite


@kernel
def _extend(before: Integers, after: Integers, distances: Floats) -> int:
    """Add one column to the sums along the diagonals, and give its best cell."""
    after[0] = best_cell = 0
    shifted = after[1:]
    for row in range(len(distances)):
        cell = int((1.0 - distances[row]) / _UNIT)
        shifted[row] = before[row] + cell
        best_cell = max(best_cell, cell)
    return best_cell


@kernel
def _best_sum(sums: Integers, start: int, stop: int) -> int:
    before, after = sums[start % len(sums)], sums[stop % len(sums), stop - start :]
    best = after[0] - before[0]
    for row in range(len(after)):
        best = max(best, after[row] - before[row])
    return int(best)


@kernel
def _best_row(sums: Integers, start: int, stop: int) -> int:
    before, after = sums[start % len(sums)], sums[stop % len(sums), stop - start :]
    best, row = _best_sum(sums, start, stop), 0
    while after[row] - before[row] != best:
        row += 1
    return row
