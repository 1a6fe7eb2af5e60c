"""A run's holder offers batches of games to idle workers, and plays whatever they leave or fail to return.

A game's outcome does not depend on who plays it. So a batch needs no lease: a late one is played again.
"""

import time
from collections.abc import Iterable
from math import ceil

from bt_studio.cluster.models import Activity, Batch, Worker
from bt_studio.cluster.tasks import invite_helpers
from bt_studio.runs.models import Run
from bt_studio.runs.steps import StepEvaluator, Steps
from evolution.batches import pack_work, unpack_outcomes
from evolution.rounds import Round, cut
from simulation.game import Game

WORTH_SPREADING_SECONDS = 0.05
POLL_SECONDS = 0.002
LATENESS_SECONDS = 0.1
"""The holder waits this long for a batch, and twice the time that it would need itself."""

_SHORTEST_BATCH_SECONDS = 0.015
_OFFERED_SECONDS = 2
"""For each player at a time, so that workers can join and leave a long round."""
_LEAST_OFFERED_A_THREAD = 16
_FIRST_GUESS_SECONDS_A_GAME = 0.001


def offer(run: Run, games: Round, spans: Iterable[range]) -> dict[Batch, range]:
    parts = list(spans)
    rows = (Batch(run_id=run.pk, work=pack_work(games.work_in(span))) for span in parts)
    return dict(zip(Batch.objects.bulk_create(rows), parts, strict=True))


class SpreadingEvaluator(StepEvaluator):
    def __init__(self, steps: Steps, game: Game, threads: int | None = None) -> None:
        super().__init__(steps, game, threads)
        self._run = steps.lease.row
        self._games_here, self._seconds_here = 0, 0.0

    def _play_span(self, games: Round, span: range) -> None:
        while span:
            each = self._seconds_a_game()
            helpers = self._invite_helpers() if len(span) * each > WORTH_SPREADING_SECONDS else []
            threads = [self.threads, *(helper.threads for helper in helpers)]
            players = ceil(sum(threads) / min(threads))  # So that the weakest is not given too much.
            count = max(ceil(players * _OFFERED_SECONDS / each), _LEAST_OFFERED_A_THREAD * sum(threads))
            if helpers:
                self._spread(games, cut(span[:count], players, ceil(_SHORTEST_BATCH_SECONDS / each)))
            else:
                self._play_here(games, span[:count])
            span = span[count:]

    def _seconds_a_game(self) -> float:
        if self._games_here:
            return self._seconds_here / self._games_here
        return self._run.seconds / self._run.games if self._run.games else _FIRST_GUESS_SECONDS_A_GAME

    def _play_here(self, games: Round, span: range) -> None:
        started = time.perf_counter()
        super()._play_span(games, span)
        self._games_here += len(span)
        self._seconds_here += time.perf_counter() - started

    def _invite_helpers(self) -> list[Worker]:
        spare = ((Activity.IDLE, None), (Activity.HELPING, self._run.pk))
        return [
            each for each in invite_helpers("play_batches", self._run) if (each.task, each.run_id) in spare
        ]

    def _spread(self, games: Round, spans: Iterable[range]) -> None:
        away = offer(self._run, games, spans)
        rows = Batch.objects.filter(pk__in=[batch.pk for batch in away])
        try:
            for batch in list(away):
                if batch.take():
                    self._play_here(games, away.pop(batch))
            began = time.monotonic()
            while self._collect(games, away):
                batch, span = next(iter(away.items()))
                if time.monotonic() - began > LATENESS_SECONDS + 2 * self._seconds_a_game() * len(span):
                    self._play_here(games, away.pop(batch))
                self.check()
                time.sleep(POLL_SECONDS)
        finally:
            self._collect(games, away)
            rows.delete()

    def _collect(self, games: Round, away: dict[Batch, range]) -> bool:
        """Take in the batches that are back. Whether any is still away."""
        back = Batch.objects.filter(pk__in=[batch.pk for batch in away]).exclude(outcomes=b"")
        for batch in back.only("outcomes"):
            games.add(away.pop(batch).start, unpack_outcomes(batch.outcomes))
        return bool(away)
