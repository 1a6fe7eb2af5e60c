"""Playing many games on every core."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import starmap
from math import ceil
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.hosting.blame import blamed
from simulation.hosting.pool import available_cores
from simulation.schema import Schema
from simulation.trees import Program, Tree

_BATCHES_PER_THREAD = 32  # Enough that no thread idles long while the last batch ends.
_SMALLEST_BATCH = 4
_FIRST_BATCH, _LARGEST_BATCH = 100, 1_000  # A tree's games may be far slower than those of the last.
_BATCH_SECONDS = 0.1  # Playing can stop only between batches.

JUDGED_OUTCOME = np.dtype([*OUTCOME.descr, ("details", object)])
Details = Sequence[NDArray[np.float64]]
"""A row of numbers for each game."""


class Judge(Protocol):
    """Plays games in its own way, on any thread, and says more of each than its outcome."""

    number: int
    """Its place among the judges of its objective, by which another worker finds its own."""

    def __call__(self, game: Game, program: Program, scenarios: Scenarios) -> tuple[Outcomes, Details]: ...


class Job(NamedTuple):
    tree: Tree | Program
    scenarios: Scenarios
    judge: Judge | None = None
    """If given, each outcome is a JUDGED_OUTCOME."""


Work = Sequence[tuple[Program, Scenarios, Judge | None]]
"""Compiled jobs."""


class Summary(Schema):
    games: int
    mean: float
    sd: float
    ticks: int
    """In all the games together."""
    wins: int | None = None


def summarise(game: Game, outcomes: Outcomes) -> Summary:
    scores = outcomes["score"]
    return Summary(
        games=len(scores),
        mean=scores.mean(),
        sd=scores.std(ddof=1) if len(scores) > 1 else 0,
        ticks=int(outcomes["ticks"].sum()),
        wins=int((outcomes["win"] > 0).sum()) if game.has_winner else None,
    )


def with_details(outcomes: Outcomes, details: Details) -> Outcomes:
    judged = np.zeros(len(outcomes), JUDGED_OUTCOME)
    judged[list(OUTCOME.names or ())] = outcomes
    for index, row in enumerate(details):
        judged["details"][index] = row
    return judged


def blank_outcomes(work: Work) -> list[Outcomes]:
    return [np.zeros(len(games), JUDGED_OUTCOME if judge else OUTCOME) for _, games, judge in work]


class Evaluator:
    """Plays jobs on a pool of threads. Results do not depend on the number of threads."""

    def __init__(self, game: Game, threads: int | None = None) -> None:
        self.game = game
        self.threads = threads or available_cores()
        self.games_played = 0
        self.ticks_played = 0
        self._slowest_game = 0.0
        """Seconds, in the slowest of the recent batches."""

    def check(self) -> None:
        """Long work calls this often. An evaluator that can be interrupted then raises."""

    def for_game(self, game: Game) -> "Evaluator":
        """One like this, for other maps or settings."""
        return Evaluator(game, self.threads)

    def run(self, jobs: Sequence[Job]) -> list[Outcomes]:
        """Each job's outcomes. Jobs with equivalent trees and one Scenarios object are played once."""
        programs: dict[Tree | Program, Program] = {}
        distinct: dict[tuple[bytes, Scenarios, Judge | None], Program] = {}
        keys = []
        for tree, scenarios, judge in jobs:
            self.check()
            program = programs[tree] = programs.get(tree) or self._compiled(tree)
            keys.append((self.game.play_key(program), scenarios, judge))
            distinct[keys[-1]] = program
        played = self._play(
            [(program, scenarios, judge) for (_, scenarios, judge), program in distinct.items()]
        )
        self.games_played += sum(map(len, played))
        self.ticks_played += sum(int(each["ticks"].sum()) for each in played)
        by_key = dict(zip(distinct, played, strict=True))
        return [by_key[key] for key in keys]

    def evaluate(self, tree: Tree, scenarios: Scenarios) -> Summary:
        return summarise(self.game, self.run([Job(tree, scenarios)])[0])

    def batches(self, work: Work) -> Iterator[Outcomes]:
        """The outcomes in their order, a moment's games of one entry at a time. The caller may stop early."""
        if self.threads == 1:  # A new thread would often start on a core that another worker is using.
            yield from starmap(self._play_batch, self._cut(work))
            return
        pool, ahead = ThreadPoolExecutor(self.threads), deque[Future[Outcomes]]()
        try:
            for batch in self._cut(work):
                ahead.append(pool.submit(self._play_batch, *batch))
                if len(ahead) > 4 * self.threads:
                    yield ahead.popleft().result()
            yield from map(Future.result, ahead)
        finally:
            pool.shutdown(cancel_futures=True)

    def _compiled(self, tree: Tree | Program) -> Program:
        return self.game.compiled(tree) if isinstance(tree, Tree) else tree

    def _cut(self, work: Work) -> Iterator[tuple[Program, Scenarios, Judge | None]]:
        batches = self.threads * _BATCHES_PER_THREAD if self.threads > 1 else 1
        even = max(sum(len(games) for _, games, _ in work) // batches, _SMALLEST_BATCH)
        for program, games, judge in work:
            start = 0
            while start < len(games):
                brief = ceil(_BATCH_SECONDS / self._slowest_game) if self._slowest_game else 1
                size = min(even, brief, max(start, _FIRST_BATCH), _LARGEST_BATCH)
                yield program, games[start : start + size], judge
                start += size

    def _play_batch(self, program: Program, scenarios: Scenarios, judge: Judge | None) -> Outcomes:
        started = time.perf_counter()
        with blamed(self.game):
            if judge is None:
                outcomes = self.game.play(program, scenarios)
            else:
                outcomes = with_details(*judge(self.game, program, scenarios))
        self._slowest_game = max((time.perf_counter() - started) / len(scenarios), 0.9 * self._slowest_game)
        return outcomes

    def _play(self, work: Work) -> list[Outcomes]:
        outcomes, entry, start = blank_outcomes(work), 0, 0
        for batch in self.batches(work):
            while start == len(outcomes[entry]):
                entry, start = entry + 1, 0
            outcomes[entry][start : start + len(batch)] = batch
            start += len(batch)
        return outcomes
