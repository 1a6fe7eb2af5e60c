"""What further workers cannot speed up, for the `scaling` area."""

import time
from collections.abc import Iterator
from functools import partial

from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Batch
from bt_studio.cluster.queue import enqueue
from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.runs.models import Run
from bt_studio.runs.services import cancel, start_run
from bt_studio.runs.slices import play_slice
from bt_studio.runs.spreading import offer
from evolution.batches import pack_outcomes, unpack_work
from evolution.rounds import Round
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator, Work
from simulation.game import Game, Outcomes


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
    run, rounds = start_run(bench.project, spec, in_terminal=True), _Rounds()
    lease = Lease.claim(Run.objects.filter(pk=run.pk))
    assert lease
    deadline = time.perf_counter() + seconds
    play_slice(lease, lambda: time.perf_counter() > deadline, evaluator=partial(_Stopwatch, rounds))
    whole = time.perf_counter() - (deadline - seconds)
    run.refresh_from_db()
    playing, count, name = sum(rounds.seconds), run.generations_done, spec.method
    yield Figure(f"{name}: a generation's games", "library", 1e3 * playing / count, "ms")
    yield Figure(f"{name}: breeding and storing one", "library", 1e3 * (whole - playing) / count, "ms")
    yield Figure(f"{name}: rounds of games in one", "library", len(rounds.seconds) / count, "rounds")
    games, objective = Round(rounds.latest), spec.load_objective()

    def hand_over() -> None:
        """One game, unplayed, from its holder to a helper and back."""
        for batch in offer(run, games, [range(1)]):
            batch.take()
            unpack_work(Batch.objects.get(pk=batch.pk).work, objective)
            Batch.objects.filter(pk=batch.pk).update(outcomes=pack_outcomes(games.outcomes_in(range(1))))
            batch.refresh_from_db(fields=["outcomes"])
            batch.delete()

    def take_turn() -> None:
        lease = Lease.claim(Run.objects.filter(pk=run.pk))
        assert lease
        lease.release()
        enqueue()

    yield timed(f"{name}: handing a batch over and back", "library", hand_over)
    yield timed(f"{name}: taking a turn", "library", take_turn)
    yield timed(f"{name}: loading the run", "library", lambda: Runner(run.read_spec(), run.state.checkpoint))
    cancel(run)
