"""The task of runs. The database says which run is next; a message only says that there may be one."""

import threading
import time

from bt_studio.celery import app, empty_queue
from bt_studio.runs.leases import Lease
from bt_studio.runs.models import Run
from bt_studio.runs.slices import advance

SLICE_SECONDS = 3.0

stopping = threading.Event()
"""Set to end the slice after its current generation."""
working = threading.Lock()
"""Held during a slice."""


@app.task(name="advance_next_run")
def advance_next_run() -> None:
    with working:
        if lease := Lease.claim(Run.objects.waiting_for_worker()):
            deadline = time.monotonic() + SLICE_SECONDS
            advance(lease, lambda: stopping.is_set() or time.monotonic() > deadline)
            if not Run.objects.active().exists():
                empty_queue()
            wake_worker()


def wake_worker() -> None:
    """Send word if a run is waiting. Should the word be lost, an idle worker's sweep makes up for it."""
    if Run.objects.waiting_for_worker().exists():
        advance_next_run.delay()
