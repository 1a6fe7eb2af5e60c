"""A worker: it takes turns at all the work in the database, when Celery wakes it and once a second anyway."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery.exceptions import SecurityWarning
from celery.signals import worker_shutting_down
from django.db import Error, close_old_connections
from django.utils import timezone

from bt_studio.arena.tasks import advance_next_arena
from bt_studio.celery import WAKE_TASK, app, broker_answers, empty_queue
from bt_studio.cluster.duty import duty
from bt_studio.cluster.helping import Helper, drop_abandoned_batches
from bt_studio.cluster.outages import outage, reconnect
from bt_studio.cluster.rules import declare_rules
from bt_studio.runs.leases import heartbeat, pause_abandoned_runs
from bt_studio.runs.models import LEASE, Task, Worker
from bt_studio.runs.tasks import advance_next_run, stopping, working
from bt_studio.studies.tasks import advance_studies

_helper = Helper()
logger = logging.getLogger(__name__)


def work(threads: int | None = None) -> None:
    """Until SIGTERM or Ctrl-C."""
    worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    # Containers run as root. Celery's alarm about that is meant for pickled messages, and ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)
    empty_queue()
    # A run already plays on every core, so one slice at a time is the fastest, and needs one process.
    worker = app.Worker(pool="solo", concurrency=1, quiet=True, without_gossip=True, without_heartbeat=True)
    with on_duty(threads):
        logger.info("The worker is up, with %s threads.", duty.threads)
        worker.start()
    logger.info("The worker has stopped.")


@contextmanager
def on_duty(threads: int | None = None) -> Iterator[None]:
    """Count as a worker, and look for work every second, which makes up for lost messages and brokers."""
    duty.begin(threads)
    declare_rules(overrule=False)
    Worker.objects.filter(seen_at__lt=timezone.now() - LEASE).delete()
    duty.report()
    try:
        with heartbeat(_sweep, wait=True), heartbeat(take_turns, wait=True):
            try:
                yield
            finally:
                stopping.set()
                with working:
                    pass
    finally:
        with suppress(Error):
            Worker.objects.filter(pk=duty.identity).delete()


@app.task(name=WAKE_TASK)
def take_turns() -> None:
    """Work until nothing is left. A spare call does no harm."""
    with working:
        try:
            close_old_connections()
            while _work_for_a_while():
                empty_queue()  # Before the last look, so that it cannot hide new work.
            duty.turn_to(Task.IDLE)
            duty.recover()
        except Exception as error:
            duty.trouble = outage(error) or ""
            logger.exception("The worker's turn failed, and will be taken again")
            reconnect()


def _work_for_a_while() -> bool:
    worked = False
    while not stopping.is_set() and _take_a_turn():
        worked = True
        duty.recover()
    return worked


def _take_a_turn() -> bool:
    duty.check_rules()
    return any([_advance_studies(), advance_next_run(), advance_next_arena()]) or _helper.help_out()


def _advance_studies() -> bool:
    """A fault in a study must not keep the worker from runs."""
    try:
        return advance_studies(duty.refusals)
    except Exception as error:
        if outage(error):
            raise
        logger.exception("The studies could not be advanced")
        return False


def _sweep() -> None:
    """Say that this worker lives, and tidy up after the dead."""
    duty.report()
    pause_abandoned_runs()
    drop_abandoned_batches()
    broker_answers()
