"""A worker process: Celery, plus a thread that gives signs of life and sweeps up after the dead."""

import uuid
import warnings
from functools import partial

from celery.exceptions import SecurityWarning
from celery.signals import task_prerun, worker_shutting_down
from django.db import close_old_connections
from django.utils import timezone

from bt_studio.arena.tasks import wake_for_arenas
from bt_studio.celery import app, empty_queue
from bt_studio.runs import tasks
from bt_studio.runs.leases import heartbeat, pause_abandoned_runs
from bt_studio.runs.models import LEASE, Worker


def work() -> None:
    """Advance runs and arenas, one slice at a time, until SIGTERM or Ctrl-C."""
    identity = uuid.uuid4()
    Worker.objects.filter(seen_at__lt=timezone.now() - LEASE).delete()
    empty_queue()
    sweep(identity)
    task_prerun.connect(lambda **_: close_old_connections(), weak=False)
    worker_shutting_down.connect(lambda **_: tasks.stopping.set(), weak=False)
    # Containers run as root. Celery's alarm about that is meant for pickled messages, and ours are JSON.
    warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)
    # A run already plays on every core, so one slice at a time is the fastest, and needs one process.
    worker = app.Worker(pool="solo", concurrency=1, quiet=True, without_gossip=True, without_heartbeat=True)
    try:
        with heartbeat(partial(sweep, identity)):
            worker.start()
    finally:
        Worker.objects.filter(pk=identity).delete()


def sweep(identity: uuid.UUID) -> None:
    """Say that this worker lives, and pick up runs whose message was lost or whose lease ran out."""
    Worker(pk=identity, seen_at=timezone.now()).save()
    pause_abandoned_runs()
    if not tasks.working.locked():
        tasks.wake_worker()
        wake_for_arenas()
