"""What further workers cannot speed up, for the `scaling` area."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from bt_studio.cluster.duty import duty
from bt_studio.cluster.fairness import charge, claim_fairly
from bt_studio.cluster.helping import Helper
from bt_studio.cluster.models import Batch
from bt_studio.cluster.spreading import offer
from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.runs.models import Run
from bt_studio.runs.services import cancel, start_run
from bt_studio.runs.slices import advance
from evolution.rounds import Round
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator, Work
from simulation.game import Game, Outcomes

_SHARES = 20


class _Rounds:
    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.latest: Work = ()


class _Stopwatch(Evaluator):
    def __init__(self, rounds: _Rounds, _: object, game: Game) -> None:
        super().__init__(game, threads=1)
        self._rounds = rounds

    def _play(self, work: Work) -> list[Outcomes]:
        started = time.perf_counter()
        outcomes = super()._play(work)
        self._rounds.seconds.append(time.perf_counter() - started)
        self._rounds.latest = work or self._rounds.latest
        return outcomes


def overheads(bench: Workbench, spec: RunSpec, seconds: float) -> Iterator[Figure]:
    run, rounds = start_run(bench.project, spec), _Rounds()
    waiting = Run.objects.filter(pk=run.pk).waiting_for_worker
    lease = claim_fairly(waiting())
    assert lease
    deadline = time.perf_counter() + seconds
    advance(lease, lambda: time.perf_counter() > deadline, evaluator=partial(_Stopwatch, rounds))
    whole = time.perf_counter() - (deadline - seconds)
    run.refresh_from_db()
    playing, count, name = sum(rounds.seconds), run.generations_done, spec.method
    yield Figure(f"{name}: a generation's games", "library", 1e3 * playing / count, "ms")
    yield Figure(f"{name}: breeding and storing one", "library", 1e3 * (whole - playing) / count, "ms")
    yield Figure(f"{name}: rounds of games in one", "library", len(rounds.seconds) / count, "rounds")
    yield from _sharing(lease.run, rounds.latest, name)

    def take_turn() -> None:
        lease = claim_fairly(waiting())
        assert lease
        lease.release()
        charge(run.project_id, 1)

    yield timed(f"{name}: taking a turn", "library", take_turn)
    yield timed(f"{name}: loading the run", "library", lambda: Runner(run.read_spec(), run.checkpoint))
    cancel(run)


def _sharing(run: Run, work: Work, name: str) -> Iterator[Figure]:
    """Shares of one game each. The time of the games themselves is taken off."""
    games = Round(work)
    shares = [range(len(games.played))[number : number + 1] for number in range(_SHARES)]
    helper, here = Helper(), Evaluator(run.read_spec().load_game(), duty.threads)
    offer(run, games, shares[:1])
    helper.play_a_share()  # It loads the game.
    offering = _milliseconds(lambda: offer(run, games, shares))
    helping = _milliseconds(lambda: [helper.play_a_share() for _ in shares])
    playing = _milliseconds(lambda: [here._play(games.work_in(span)) for span in shares])
    taking = _milliseconds(lambda: [share.take() for share in Batch.objects.only("outcomes")])
    Batch.objects.all().delete()
    yield Figure(f"{name}: a share, for its holder", "library", (offering + taking) / _SHARES, "ms")
    yield Figure(f"{name}: a share, for its helper", "library", (helping - playing) / _SHARES, "ms")


def _milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1e3 * (time.perf_counter() - started)
