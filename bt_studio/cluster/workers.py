"""This process as a worker: what it does and how fast, kept up to date in its row."""

import logging
import os
import socket
import threading
import time
import uuid
from collections.abc import Iterable

from django.utils import timezone

from bt_studio.cluster import rules
from bt_studio.cluster.models import Activity, Worker
from simulation.hosting.pool import available_cores

logger = logging.getLogger(__name__)


class ThisWorker:
    def __init__(self) -> None:
        self.begin()

    def begin(self, threads: int | None = None) -> None:
        name = f"{socket.gethostname()[:80]}:{os.getpid()}"
        self.row = Worker(uuid.uuid4(), name=name, threads=threads or available_cores())
        self.stopping = threading.Event()
        """Set to end the task within a second or two."""
        self.busy = threading.Lock()
        self.games, self._reported = 0, time.monotonic()
        """Since the last report."""

    def turn_to(self, activity: Activity, run_id: int | None = None) -> None:
        if (activity, run_id) != (self.row.task, self.row.run_id):
            self.row.task, self.row.run_id = activity, run_id
            Worker.objects.filter(pk=self.row.pk).update(task=activity, run_id=run_id)

    def check_rules(self, wanted: Iterable[str]) -> None:
        found = rules.refusals(wanted)
        if found and found != self.row.refusals:
            logger.warning(
                "This worker refuses work, since here %s. Install what the web server has, and restart "
                "the worker; or, if the worker is the newer, restart 'bt-studio serve'.",
                ", ".join(f"{game} {why}" for game, why in found.items()),
            )
        self.row.refusals = found

    def report(self) -> None:
        now = time.monotonic()
        self.row.games_per_second = self.games and self.games / (now - self._reported)
        self.row.seen_at, self.games, self._reported = timezone.now(), 0, now
        self.row.save()


this_worker = ThisWorker()
