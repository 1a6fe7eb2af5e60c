"""A worker process: Celery's consumer, and beside it the sweeper."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from importlib import import_module

from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from celery.signals import worker_ready, worker_shutting_down
from django.db import Error
from django.db.models import QuerySet
from django.utils import timezone
from kombu import Queue

from bt_studio.celery import ON_REDIS, QUEUE, app, broker_answers
from bt_studio.cluster.leases import heartbeat
from bt_studio.cluster.models import LEASE, Batch, Computation, Worker
from bt_studio.cluster.queue import enqueue, waiting_work
from bt_studio.cluster.rules import declare_rules
from bt_studio.cluster.workers import this_worker
from bt_studio.core.outages import retry_in_outage
from bt_studio.runs.models import ACTIVE, Run, Status

_TERMINAL_GRACE = timedelta(seconds=10)
_LONGEST_REQUEST = timedelta(days=1)
logger = logging.getLogger(__name__)

for _app in ("maps", "recordings", "runs", "logs", "mimicry", "arena", "studies", "insights", "exports"):
    import_module(f"bt_studio.{_app}.tasks")


def work(threads: int | None = None) -> None:
    """Until SIGTERM or Ctrl-C."""
    worker_shutting_down.connect(lambda **_: this_worker.stopping.set(), weak=False)
    # Containers run as root. Celery's alarm about that is meant for pickled messages, and ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)
    # It would have us cancel tasks when the broker is lost, but ours are safe to go on with.
    # Celery turns such warnings on as it starts, so this must come later.
    advice = r"\s*In Celery 5.1 we introduced"
    worker_ready.connect(
        lambda **_: warnings.filterwarnings("ignore", advice, CPendingDeprecationWarning), weak=False
    )
    with registered(threads) as queues:
        logger.info("The worker is up, with %s threads.", this_worker.row.threads)
        # A task plays on every core, so one at a time is fastest. On a thread, it lets `inspect` be answered.
        app.Worker(
            hostname=f"bt-studio@{this_worker.row.name}",
            queues=queues,
            pool="threads" if ON_REDIS else "solo",
            concurrency=1,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=not ON_REDIS,
        ).start()
    logger.info("The worker has stopped.")


@contextmanager
def registered(threads: int | None = None) -> Iterator[list[str]]:
    """Count as a worker, and sweep every second. Gives the queues to take tasks from."""
    this_worker.begin(threads)
    own = this_worker.row.queue
    app.amqp.queues.add(Queue(own, routing_key=own, auto_delete=True))
    try:
        retry_in_outage(_join)
        with heartbeat(sweep, wait=True):
            yield [QUEUE, own]
    finally:
        this_worker.stopping.set()
        with this_worker.busy, suppress(Error):
            Worker.objects.filter(pk=this_worker.row.pk).delete()


def _join() -> None:
    declare_rules(overrule=False)
    Worker.objects.filter(seen_at__lt=timezone.now() - LEASE).delete()
    sweep()


def sweep() -> None:
    """Say that this worker lives, and make up for dead processes and lost messages."""
    games = {row.game for row in waiting_work()}
    this_worker.check_rules(games)
    is_idle = not this_worker.busy.locked()
    if is_idle and not games:
        this_worker.row.trouble = ""
    this_worker.report()
    if broker_answers() and is_idle and games:  # A busy one sends them when its task ends.
        enqueue()

    now = timezone.now()
    # The holder stays, so a command that was only suspended carries on when it wakes.
    in_terminal = Run.objects.active().filter(in_terminal=True, waiting_since__lt=now - _TERMINAL_GRACE)
    if (silent := in_terminal.exclude(lease_expires__gt=now - _TERMINAL_GRACE)).exists():
        silent.update(status=Status.PAUSED)
    held, unended = (
        Run.objects.filter(lease_expires__gt=now),
        Run.objects.filter(status__in=(*ACTIVE, Status.PAUSED)),
    )
    _drop(Batch.objects.filter(digest="").exclude(run_id__in=held.values("pk")))
    _drop(Batch.objects.exclude(run_id__in=unended.values("pk")))
    _drop(Computation.objects.filter(waiting_since__lt=now - _LONGEST_REQUEST))


def _drop(rows: QuerySet[Batch] | QuerySet[Computation]) -> None:
    if rows.exists():  # On SQLite even an empty write takes the lock.
        rows.delete()
