"""A worker's part in runs: advancing one, or playing games for the worker that does."""

import time
from functools import partial

from bt_studio.celery import app
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Activity, Batch
from bt_studio.cluster.rules import refusals
from bt_studio.cluster.tasks import WorkerTask, claiming_task, gives_way_after
from bt_studio.cluster.workers import this_worker
from bt_studio.core.kernels import warm_up
from bt_studio.runs.models import Run
from bt_studio.runs.slices import play_slice
from bt_studio.runs.spreading import POLL_SECONDS, SpreadingEvaluator
from bt_studio.runs.steps import CHECK_SECONDS
from evolution.batches import pack_outcomes, unpack_work
from simulation.evaluation import Evaluator, Work

SLICE_SECONDS = 3.0
LINGER_SECONDS = 1.0
"""The next round's batches come after a little breeding, sooner than another message would."""


@claiming_task(Run, Activity.RUN)
def advance_run(lease: Lease[Run]) -> None:
    def recover(_: object) -> None:
        this_worker.row.trouble = ""

    evaluator = partial(SpreadingEvaluator, threads=this_worker.row.threads)
    play_slice(lease, gives_way_after(SLICE_SECONDS), recover, evaluator)


@app.task(name="play_batches", base=WorkerTask)
def play_batches(run_id: int) -> None:
    """Those that the run's holder offers, until they stop coming or other work waits."""
    run = Run.objects.active().filter(pk=run_id).first()
    if run is None or run.game in refusals([run.game]):
        return
    this_worker.turn_to(Activity.HELPING, run_id)
    warm_up(run.game)
    objective = run.read_spec().load_objective()
    evaluator = Evaluator(objective.game, this_worker.row.threads)
    offered = Batch.objects.filter(run_id=run_id, is_taken=False, digest="")
    should_give_way, last_played = gives_way_after(CHECK_SECONDS), time.monotonic()
    while not should_give_way():
        if (batch := offered.first()) and batch.take():
            _play(batch, unpack_work(batch.work, objective), evaluator)
            last_played = time.monotonic()
        elif time.monotonic() >= last_played + LINGER_SECONDS:
            return
        elif not batch:
            time.sleep(POLL_SECONDS)


def _play(batch: Batch, work: Work, evaluator: Evaluator) -> None:
    row, checked, played = Batch.objects.filter(pk=batch.pk), time.monotonic(), []
    for outcomes in evaluator.batches(work):
        played.append(outcomes)
        this_worker.games += len(outcomes)
        if time.monotonic() > checked + CHECK_SECONDS:
            checked = time.monotonic()
            if not row.exists():  # Its holder has stopped, or has played it.
                return
    row.update(outcomes=pack_outcomes(played))
