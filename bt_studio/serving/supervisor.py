"""Keeping workers and further web processes alive for as long as the server is."""

import logging
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bt_studio.serving.children import start_child

_CHECK_SECONDS = 0.2
_GRACE_SECONDS = 2
_SHORTEST_RESTART_INTERVAL = 3
logger = logging.getLogger(__name__)


class Child(NamedTuple):
    noun: str
    arguments: Sequence[str]
    """Of `bt-studio`."""
    pass_fds: Sequence[int] = ()


@contextmanager
def supervised(children: Sequence[Child]) -> Iterator[None]:
    stopped = threading.Event()
    supervisors = [threading.Thread(target=_supervise, args=[child, stopped]) for child in children]
    for supervisor in supervisors:
        supervisor.start()
    try:
        yield
    finally:
        stopped.set()
        for supervisor in supervisors:
            supervisor.join()


def _supervise(child: Child, stopped: threading.Event) -> None:
    while not stopped.is_set():
        started = time.monotonic()
        with start_child("bt_studio", *child.arguments, pass_fds=child.pass_fds) as process:
            while process.poll() is None:
                if stopped.wait(_CHECK_SECONDS):
                    _stop(process)
                    return
        logger.warning("A %s ended with code %s. Starting another.", child.noun, process.returncode)
        stopped.wait(started + _SHORTEST_RESTART_INTERVAL - time.monotonic())


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Let a worker finish its generation if that is quick. Otherwise it is redone on the next start."""
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_GRACE_SECONDS)
    process.kill()
