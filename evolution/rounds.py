"""A round of games that can be played in parts: on other machines, or at other times."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from simulation.evaluation import Work, blank_outcomes
from simulation.game import Outcomes


class Round:
    """Its games are numbered through all the entries of the work."""

    def __init__(self, work: Work) -> None:
        self.work, self.outcomes = work, blank_outcomes(work)
        self._starts = [0, *accumulate(map(len, self.outcomes))]
        self.played = np.zeros(self._starts[-1], bool)

    def work_in(self, games: range) -> Work:
        return [(self.work[n][0], self.work[n][1][part], self.work[n][2]) for n, part in self._parts(games)]

    def outcomes_in(self, games: range) -> list[Outcomes]:
        return [self.outcomes[entry][part] for entry, part in self._parts(games)]

    def add(self, start: int, pieces: Iterable[Outcomes]) -> None:
        """The outcomes from game `start` on, in pieces that each lie within an entry."""
        for piece in pieces:
            for entry, part in self._parts(range(start, start + len(piece))):
                self.outcomes[entry][part] = piece
            self.played[start : start + len(piece)] = True
            start += len(piece)

    def _parts(self, games: range) -> Iterator[tuple[int, slice]]:
        start = games.start
        while start < games.stop:
            entry = bisect_right(self._starts, start) - 1
            first, stop = self._starts[entry], min(self._starts[entry + 1], games.stop)
            yield entry, slice(start - first, stop - first)
            start = stop


def spans(chosen: np.ndarray) -> list[range]:
    """The stretches in which a mask is true."""
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
    return list(map(range, edges[::2], edges[1::2]))


def cut(games: range, players: int, smallest: int) -> Iterator[range]:
    """Large batches cost least to hand out, and small ones at the end let all players finish together."""
    while games:
        size = max(len(games) // (2 * players), smallest)
        yield games[:size]
        games = games[size:]
