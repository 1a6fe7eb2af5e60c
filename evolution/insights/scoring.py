"""Playing several trees on the same unseen games, within a budget."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Self

import numpy as np

from evolution.fixtures import Fixtures
from evolution.intervals import FEWEST_FOR_AN_INTERVAL, mean_interval
from evolution.repeats import Count, Played, count_games
from simulation.evaluation import Evaluator, Job
from simulation.game import Outcomes, Scenarios
from simulation.schema import Schema
from simulation.trees import Program

_FIRST_ROUND = 2  # One from each side.
_FEWEST_TREES = 4
_A_PAIR = 2  # Without which there is nothing to compare, however late it is.
_TREES_AT_ONCE = 4


class Estimate(Schema):
    mean: float
    interval: tuple[float, float] | None
    """95%. None if too few games were played."""

    @classmethod
    def of(cls, values: np.ndarray, count: Count) -> Self:
        mean = float(values.repeat(count.weights).mean())
        return cls(mean=mean, interval=mean_interval(values, count.weights))


@dataclass(frozen=True)
class Deadline:
    at: float

    @classmethod
    def after(cls, seconds: float | None) -> Self:
        return cls(inf if seconds is None else time.perf_counter() + seconds)

    @property
    def left(self) -> float:
        return max(self.at - time.perf_counter(), 0)

    def share(self, share: float) -> Self:
        return self.after(self.left * share)


class Testbed:
    """Where trees play: a series of games against each of some opponents."""

    def __init__(self, fixtures: Fixtures, series: Sequence[Scenarios], threads: int | None) -> None:
        self._fixtures, self._series = fixtures, series
        self._evaluator = Evaluator(fixtures.game, threads)
        self._seconds, self._turns = 0.0, 0

    @property
    def opponents(self) -> int:
        return len(self._series)

    def play(self, programs: Sequence[Program], start: int, stop: int) -> list[Outcomes]:
        """Each program's outcomes in that part of every series."""
        started = time.perf_counter()
        parts = [each[start:stop] for each in self._series]
        outcomes = self._evaluator.run([Job(program, part) for program in programs for part in parts])
        self._seconds += time.perf_counter() - started
        self._turns += len(programs) * (stop - start)
        return self._fixtures.by_tree(outcomes)

    def count(self, *trees: Played) -> Count:
        """How the games of `compare` count, for one tree or for the difference between two."""
        each_plays = len(trees[0].outcomes) // self.opponents
        return count_games(self._fixtures.game, [each[:each_plays] for each in self._series], *trees)

    def affordable(self, deadline: Deadline, trees: int, most: int) -> int:
        """How far along the series so many trees can get in time. Sides stay even."""
        turns = self._turns_left(deadline) / trees
        return most if turns >= most else int(turns) // _FIRST_ROUND * _FIRST_ROUND

    def _turns_left(self, deadline: Deadline) -> float:
        """At the pace so far. In a turn, one tree plays each opponent once."""
        return deadline.left * self._turns / self._seconds

    def compare(self, programs: Sequence[Program], games: int, deadline: Deadline) -> list[Played]:
        """Up to `games` each, in rounds that double. When games are slow, only the first programs play."""
        wanted = min(-(-games // self.opponents), *map(len, self._series))
        done = min(_FIRST_ROUND, wanted)
        first = self._first_round(programs, done, wanted, deadline)
        programs, rounds = programs[: len(first)], [first]
        while size := self.affordable(deadline, len(programs), min(done, wanted - done)):
            played = self._round(programs, done, done + size, deadline)
            if len(played) < len(programs):
                break
            rounds.append(played)
            done += size
        return list(map(Played, programs, map(np.concatenate, zip(*rounds, strict=True))))

    def _first_round(
        self, programs: Sequence[Program], stop: int, wanted: int, deadline: Deadline
    ) -> list[Outcomes]:
        """Lets programs in for as long as all can still play enough games for an interval."""
        enough = min(-(-FEWEST_FOR_AN_INTERVAL // self.opponents), wanted)
        played: list[Outcomes] = []
        for count, program in enumerate(programs, start=1):
            played += self.play([program], 0, stop)
            has_room = self._turns_left(deadline) >= (count + 1) * enough - count * stop
            if not has_room and count >= (_FEWEST_TREES if deadline.left else _A_PAIR):
                break
        return played

    def _round(
        self, programs: Sequence[Program], start: int, stop: int, deadline: Deadline
    ) -> list[Outcomes]:
        """The programs play in order until time is up."""
        played: list[Outcomes] = []
        while len(played) < len(programs) and deadline.left:
            played += self.play(programs[len(played) :][:_TREES_AT_ONCE], start, stop)
        return played
