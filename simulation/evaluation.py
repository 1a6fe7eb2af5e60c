"""Playing many games on every core."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from simulation.blame import blamed
from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.schema import Schema
from simulation.trees import Program, Tree

_BATCHES_PER_THREAD = 32  # Enough that no thread idles long while the last batch ends.
_SMALLEST_BATCH = 4
_LARGEST_BATCH = 1_000  # Keeps Ctrl-C prompt.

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


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Evaluator:
    """Plays jobs on a pool of threads. Results do not depend on the number of threads."""

    def __init__(self, game: Game, threads: int | None = None) -> None:
        self.game = game
        self.threads = threads or available_cores()
        self.games_played = 0
        self.ticks_played = 0

    def run(self, jobs: Sequence[Job]) -> list[Outcomes]:
        """Each job's outcomes. Jobs with equivalent trees and one Scenarios object are played once."""
        programs = {tree: self._compiled(tree) for tree in {job.tree for job in jobs}}
        distinct: dict[tuple[bytes, Scenarios, Judge | None], Program] = {}
        keys = []
        for tree, scenarios, judge in jobs:
            program = programs[tree]
            keys.append((self.game.play_key(program), scenarios, judge))
            distinct[keys[-1]] = program
        played = self._play(
            [(program, scenarios, judge) for (_, scenarios, judge), program in distinct.items()]
        )
        by_key = dict(zip(distinct, played, strict=True))
        return [by_key[key] for key in keys]

    def evaluate(self, tree: Tree, scenarios: Scenarios) -> Summary:
        return summarise(self.game, self.run([Job(tree, scenarios)])[0])

    def _compiled(self, tree: Tree | Program) -> Program:
        return self.game.compiled(tree) if isinstance(tree, Tree) else tree

    def _play_batch(self, program: Program, scenarios: Scenarios, judge: Judge | None) -> Outcomes:
        with blamed(self.game):
            if judge is None:
                return self.game.play(program, scenarios)
            return with_details(*judge(self.game, program, scenarios))

    def _batch_size(self, games: int) -> int:
        batches = self.threads * _BATCHES_PER_THREAD if self.threads > 1 else 1
        return min(max(games // batches, _SMALLEST_BATCH), _LARGEST_BATCH)

    def _play(self, work: Sequence[tuple[Program, Scenarios, Judge | None]]) -> list[Outcomes]:
        outcomes = [np.zeros(len(games), JUDGED_OUTCOME if judge else OUTCOME) for _, games, judge in work]
        total = sum(map(len, outcomes))
        size = self._batch_size(total)
        batches = [
            (index, slice(start, start + size))
            for index, each in enumerate(outcomes)
            for start in range(0, len(each), size)
        ]

        def play_batch(batch: tuple[int, slice]) -> None:
            index, part = batch
            program, scenarios, judge = work[index]
            outcomes[index][part] = self._play_batch(program, scenarios[part], judge)

        if self.threads == 1:  # A new thread would often start on a core that another worker is using.
            list(map(play_batch, batches))
        else:
            with ThreadPoolExecutor(self.threads) as pool:
                list(pool.map(play_batch, batches))
        self.games_played += total
        self.ticks_played += sum(int(each["ticks"].sum()) for each in outcomes)
        return outcomes
