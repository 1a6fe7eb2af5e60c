"""What a ghost's likeness is set beside, and the moments at which it is least."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from evolution.objectives.timelines.judges import Floats, similarity_of
from simulation.game import Timeline

_LEVELS_TRIED = np.linspace(0, 1, 101)


class Course(NamedTuple):
    """How one player's game went."""

    timeline: Timeline
    ticks: int
    finished: bool


class Difference(NamedTuple):
    """A stretch of snapshots in which one timeline stays above the other in one column."""

    area: float
    """The share of the column's range, times the share of the game."""
    column: int
    snapshot: int
    """Where it is widest."""


def best_constant(timelines: Sequence[Timeline]) -> Floats:
    """The snapshot that, repeated for as long as each timeline lasts, is on average the most similar."""
    levels = np.quantile(np.concatenate(timelines), _LEVELS_TRIED, axis=0, method="nearest")
    distances = np.zeros_like(levels)
    for timeline in timelines:
        ranges = np.maximum(levels, timeline.max(axis=0)) - np.minimum(levels, timeline.min(axis=0))
        gaps = np.array([np.abs(timeline - level).mean(axis=0) for level in levels])
        distances += gaps / np.where(ranges, ranges, 1)
    return np.asarray(levels[distances.argmin(axis=0), np.arange(levels.shape[1])])


def similarity_to(context: Course, other: Course) -> float:
    """Where a recording stops before its game ends, neither game is followed further."""
    stops = [(each.ticks, len(each.timeline)) for each in (context, other) if not each.finished]
    ticks, length = min(stops, default=(max(context.ticks, other.ticks), None))
    return similarity_of(
        context.timeline[:length], min(context.ticks, ticks), other.timeline[:length], min(other.ticks, ticks)
    )


def differences(source: Floats, bot: Floats, least_ranges: Floats) -> Iterator[Difference]:
    """The largest in each column that has one. A column's range counts as at least its `least_ranges`."""
    played = min(len(source), len(bot))
    ranges = np.maximum(np.ptp(np.concatenate([source, bot]), axis=0), least_ranges)
    for column, gaps in enumerate((bot[:played] - source[:played]).T):
        if gaps.any():
            starts = np.flatnonzero(np.diff(np.sign(gaps), prepend=np.inf))
            areas = np.abs(np.add.reduceat(gaps, starts))
            start, stop = [*starts, played][areas.argmax() :][:2]
            widest = start + np.abs(gaps[start:stop]).argmax()
            yield Difference(areas.max() / ranges[column] / len(source), column, int(widest))
