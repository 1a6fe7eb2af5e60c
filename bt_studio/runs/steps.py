"""A run's step in progress, a generation or its final test, which can stop after any few games.

The games of a step that gives way are stored. Whoever carries on asks the search for the same rounds again,
and finds their outcomes there.
"""

import time
from collections.abc import Callable
from math import inf

import numpy as np
from django.db import transaction

from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Batch
from bt_studio.cluster.workers import this_worker
from bt_studio.runs.models import Run
from evolution.batches import digest, pack_outcomes, unpack_outcomes
from evolution.rounds import Round, spans
from simulation.evaluation import Evaluator, Work
from simulation.game import Game, Outcomes

CHECK_SECONDS = 0.25
LEAST_SECONDS = 1.0
"""A step plays this long before it gives way or is dropped at the time limit, so a short one just ends."""


class GivingWayError(Exception):
    """Other work waits, and this slice has had its time."""


class OutOfTimeError(Exception):
    """The run's time limit has passed."""


class Steps:
    def __init__(self, lease: Lease[Run], should_yield: Callable[[], bool]) -> None:
        self.lease, self._should_yield = lease, should_yield
        self._rows = Batch.objects.filter(run_id=lease.row.pk).exclude(digest="")
        self._stored = list(self._rows.filter(generation=lease.row.generations_done))
        self.begin()

    def begin(self, seconds_allowed: float = inf) -> None:
        self._rounds: list[tuple[Game, Round, np.ndarray]] = []
        self._began = self._checked = time.monotonic()
        self._yields_after = inf
        self._allowed = max(seconds_allowed, 0) + LEAST_SECONDS

    def end(self) -> None:
        self._rounds = []
        if self._stored:
            self._stored = []
            self._rows.delete()

    @property
    def seconds(self) -> float:
        """With those of earlier slices."""
        return time.monotonic() - self._began + sum(row.seconds for row in self._stored)

    def open_round(self, game: Game, work: Work) -> Round:
        """With the games that earlier slices played in it."""
        games = Round(work)
        key = self._stored and digest(game, work)
        for row in self._stored:
            if row.digest == key:
                games.add(row.start, unpack_outcomes(row.outcomes))
        self._rounds.append((game, games, games.played.copy()))
        return games

    def check(self, *, has_played: bool = False) -> None:
        """Raise if the step must stop. It gives way only when it `has_played`, so it always gets further."""
        now = time.monotonic()
        if has_played and self._yields_after == inf:
            self._yields_after = now + LEAST_SECONDS * max(1, now - self._began)  # Finding its place is work.
        if now < self._checked + CHECK_SECONDS:
            return
        self._checked = now
        self.lease.check()
        if self.seconds > self._allowed:
            raise OutOfTimeError
        if has_played and now >= self._yields_after and self._should_yield():
            raise GivingWayError

    @transaction.atomic
    def store(self) -> None:
        """It needs no lease, since an outcome is the same whoever played it."""
        seconds = time.monotonic() - self._began
        for game, games, stored in self._rounds:
            for span in spans(games.played & ~stored):
                self._rows.create(
                    run_id=self.lease.row.pk,
                    generation=self.lease.row.generations_done,
                    digest=digest(game, games.work),
                    start=span.start,
                    seconds=seconds,
                    outcomes=pack_outcomes(games.outcomes_in(span)),
                )
                seconds = 0


class StepEvaluator(Evaluator):
    def __init__(self, steps: Steps, game: Game, threads: int | None = None) -> None:
        super().__init__(game, threads)
        self._steps = steps

    def check(self) -> None:
        self._steps.check()

    def for_game(self, game: Game) -> Evaluator:
        return StepEvaluator(self._steps, game, self.threads)

    def _play(self, work: Work) -> list[Outcomes]:
        games = self._steps.open_round(self.game, work)
        for span in spans(~games.played):
            self._play_span(games, span)
        return games.outcomes

    def _play_span(self, games: Round, span: range) -> None:
        start = span.start
        for outcomes in self.batches(games.work_in(span)):
            games.add(start, [outcomes])
            start += len(outcomes)
            this_worker.games += len(outcomes)
            self._steps.check(has_played=True)
