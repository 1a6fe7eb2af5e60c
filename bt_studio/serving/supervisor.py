"""Keeping one worker process alive for as long as the server is."""

import logging
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bt_studio.celery import empty_queue
from bt_studio.serving.lifeline import start_child

_CHECK_SECONDS = 0.2
_GRACE_SECONDS = 2
_SHORTEST_RESTART_INTERVAL = 3
logger = logging.getLogger(__name__)


@contextmanager
def supervised_worker() -> Iterator[None]:
    empty_queue()  # Also creates the broker's tables, which two processes would race to do.
    stopped = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stopped])
    supervisor.start()
    try:
        yield
    finally:
        stopped.set()
        supervisor.join()


def _supervise(stopped: threading.Event) -> None:
    while not stopped.is_set():
        started = time.monotonic()
        with start_child("bt_studio", "worker", "--supervised") as worker:
            while worker.poll() is None:
                if stopped.wait(_CHECK_SECONDS):
                    _stop(worker)
                    return
        logger.warning("The worker ended with code %s. Starting another.", worker.returncode)
        stopped.wait(started + _SHORTEST_RESTART_INTERVAL - time.monotonic())


def _stop(worker: subprocess.Popen[bytes]) -> None:
    """Let the worker finish its generation if that is quick. Otherwise it is redone on the next start."""
    worker.terminate()
    with suppress(subprocess.TimeoutExpired):
        worker.wait(_GRACE_SECONDS)
    worker.kill()
