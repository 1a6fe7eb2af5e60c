"""A worker's slice of a run."""

import logging
import threading
import time
from functools import partial

from bt_studio.celery import wake_workers
from bt_studio.cluster.duty import duty
from bt_studio.cluster.fairness import charge, claim_fairly
from bt_studio.cluster.spreading import SpreadingEvaluator
from bt_studio.runs.models import Run, Task
from bt_studio.runs.slices import advance

SLICE_SECONDS = 3.0

stopping = threading.Event()
"""Set to end the slice within a second or two."""
working = threading.Lock()
"""Held during a slice."""
logger = logging.getLogger(__name__)


def advance_next_run() -> bool:
    """False if no run waits."""
    lease = claim_fairly(Run.objects.waiting_for_worker().exclude(game__in=duty.refusals))
    if lease is None:
        return False
    run, started = lease.run, time.monotonic()
    logger.debug("Run %s goes on after generation %s.", run.pk, run.generations_done)
    with lease.given_back_after_outage(stopping.is_set):
        duty.turn_to(Task.RUN, run.pk)
        advance(
            lease,
            lambda: stopping.is_set() or time.monotonic() > started + SLICE_SECONDS,
            on_generation=lambda _: duty.recover(),
            evaluator=partial(SpreadingEvaluator, threads=duty.threads),
        )
    charge(run.project_id, time.monotonic() - started)
    return True


def wake_worker() -> None:
    if Run.objects.waiting_for_worker().exists():
        wake_workers()
