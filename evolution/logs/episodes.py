"""Which of a log's rows belong together, and which are held out."""

import re
from dataclasses import dataclass
from math import ceil
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from evolution.logs.columns import Column

EPISODE_NAME = re.compile(r"(episode|ep|game|match|run|session|trial)_?(id|no|number|index)?", re.IGNORECASE)
_HELD_OUT_SHARE = 1 / 4
_CLOCK_RISES = 0.75
"""The least share of the rows on which a clock goes up."""

Places = NDArray[np.int64]
Marking = Literal["none", "id", "clock", "end"]


@dataclass(frozen=True, eq=False)
class Episodes:
    numbers: Places
    """Each row's episode, from 0 in the order of their first rows."""
    marking: Marking
    """What their column holds: an `id`, a `clock` that starts again, or true at the `end` of each."""
    column: str = ""

    def count(self, rows: Places) -> int:
        return len(np.unique(self.numbers[rows]))

    def split(self, rows: Places) -> tuple[Places, Places]:
        """The last quarter of the episodes of `rows` after the rest. Of a single one, its last quarter."""
        episodes = np.unique(self.numbers[rows])
        if len(episodes) == 1:
            kept = len(rows) - ceil(len(rows) * _HELD_OUT_SHARE)
            return rows[:kept], rows[kept:]
        is_late = self.numbers[rows] >= episodes[-ceil(len(episodes) * _HELD_OUT_SHARE)]
        return rows[~is_late], rows[is_late]

    def previous(self) -> Places:
        """For each row the one before it in its episode, or -1. Episodes may be interleaved."""
        order = np.argsort(self.numbers, kind="stable")
        previous = np.full(len(order), -1)
        follows = np.diff(self.numbers[order]) == 0
        previous[order[1:][follows]] = order[:-1][follows]
        return previous


def episodes_of(column: Column | None, rows: int) -> Episodes:
    if column is None:
        return Episodes(np.zeros(rows, np.int64), "none")
    values = column.values.astype(np.float64)
    if not EPISODE_NAME.fullmatch(column.name):
        if column.kind == "bool" or ((values == 0).mean() > 1 / 2 and _are_single_ones(values)):
            return Episodes(np.cumsum(np.r_[0, values[:-1]]).astype(np.int64), "end", column.name)
        if not column.words and (np.diff(values) > 0).mean() > _CLOCK_RISES:
            return Episodes(np.cumsum(np.r_[0, np.diff(values) < 0]), "clock", column.name)
    _, firsts, ids = np.unique(column.values, return_index=True, return_inverse=True)
    return Episodes(np.argsort(np.argsort(firsts))[ids], "id", column.name)


def _are_single_ones(values: NDArray[np.float64]) -> bool:
    return bool(np.isin(values, (0, 1)).all() and (values[1:] * values[:-1]).sum() < values.sum() / 2)
