"""A run's holder offers its games to idle workers, and plays whatever they leave or fail to bring back.

A game's outcome does not depend on who plays it. So a share needs no lease: one that is late is played again.
"""

import time
from collections.abc import Sequence
from itertools import chain
from math import ceil

from bt_studio.celery import wake_workers
from bt_studio.cluster.duty import duty
from bt_studio.cluster.models import Share
from bt_studio.runs.models import Run, Task, Worker
from evolution.parcels import pack_share, unpack_outcomes
from evolution.sharing import Piece, Work, cut, joined, part_of, share_sizes
from simulation.evaluation import Evaluator
from simulation.game import Game, Outcomes

WORTH_SPREADING_SECONDS = 0.05
LATENESS_SECONDS = 0.1
"""The holder waits this long for a share, and twice the time that it would need itself."""

_SHORTEST_SHARE_SECONDS = 0.015
_LONGEST_SHARE_SECONDS = 2
_FIRST_GUESS_SECONDS_A_GAME = 0.001
_POLL_SECONDS = 0.002


def offer(run: Run, work: Work, shares: Sequence[list[Piece]]) -> dict[Share, list[Piece]]:
    columns = {"run_id": run.pk, "lease": run.lease_holder, "game": run.game}
    rows = Share.objects.bulk_create(Share(**columns, parcel=pack_share(work, pieces)) for pieces in shares)
    return dict(zip(rows, shares, strict=True))


class SpreadingEvaluator(Evaluator):
    def __init__(self, run: Run, game: Game, threads: int | None) -> None:
        super().__init__(game, threads)
        self._run = run
        self._here = Evaluator(game, threads)
        self._games_here, self._seconds_here = 0, 0.0

    def _play(self, work: Work) -> list[Outcomes]:
        games = sum(len(scenarios) for _, scenarios, _ in work)
        is_heavy = games * self._seconds_a_game() > WORTH_SPREADING_SECONDS
        helpers = self._wake_helpers() if is_heavy else []
        outcomes = self._spread(work, games, helpers) if helpers else self._play_here(work)
        self.games_played += games
        self.ticks_played += sum(int(each["ticks"].sum()) for each in outcomes)
        return outcomes

    def _seconds_a_game(self) -> float:
        if self._games_here:
            return self._seconds_here / self._games_here
        return self._run.seconds / self._run.games if self._run.games else _FIRST_GUESS_SECONDS_A_GAME

    def _play_here(self, work: Work) -> list[Outcomes]:
        started = time.perf_counter()
        outcomes = self._here._play(work)
        games = sum(map(len, outcomes))
        self._games_here += games
        self._seconds_here += time.perf_counter() - started
        duty.count(games)
        return outcomes

    def _wake_helpers(self) -> list[Worker]:
        spare = Worker.alive().filter(task__in=(Task.IDLE, Task.HELPING)).exclude(pk=duty.identity)
        able = [worker for worker in spare if self._run.game not in worker.refusals]
        wake_workers(sum(worker.task == Task.IDLE for worker in able))
        return able

    def _spread(self, work: Work, games: int, helpers: Sequence[Worker]) -> list[Outcomes]:
        each = self._seconds_a_game()
        smallest, largest = ceil(_SHORTEST_SHARE_SECONDS / each), ceil(_LONGEST_SHARE_SECONDS / each)
        threads = [self.threads, *(helper.threads for helper in helpers)]
        players = ceil(sum(threads) / min(threads))  # So that the weakest is not given too much.
        shares = offer(self._run, work, cut(work, share_sizes(games, players, smallest, largest)))
        played = {share: self._play_share(work, pieces) for share, pieces in shares.items() if share.take()}
        played |= self._collect(work, {share: shares[share] for share in shares if share not in played})
        Share.objects.filter(pk__in=[share.pk for share in shares]).delete()
        return joined(work, chain(*shares.values()), chain(*(played[share] for share in shares)))

    def _play_share(self, work: Work, pieces: Sequence[Piece]) -> list[Outcomes]:
        return self._play_here(part_of(work, pieces))

    def _collect(self, work: Work, away: dict[Share, list[Piece]]) -> dict[Share, list[Outcomes]]:
        began = time.monotonic()
        back: dict[Share, list[Outcomes]] = {}
        while missing := [share for share in away if share not in back]:
            arrived = Share.objects.filter(pk__in=[share.pk for share in missing]).exclude(outcomes=None)
            if rows := list(arrived.only("outcomes")):
                back |= {row: unpack_outcomes(bytes(row.outcomes or b"")) for row in rows}
            elif time.monotonic() - began > self._patience(away[missing[0]]):
                back[missing[0]] = self._play_share(work, away[missing[0]])
            else:
                time.sleep(_POLL_SECONDS)
        return back

    def _patience(self, pieces: Sequence[Piece]) -> float:
        return LATENESS_SECONDS + 2 * self._seconds_a_game() * sum(stop - start for _, start, stop in pieces)
