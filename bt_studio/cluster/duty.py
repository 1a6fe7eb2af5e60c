"""This process as a worker: what it does and how fast, kept up to date in its row."""

import logging
import os
import socket
import time
import uuid

from django.utils import timezone

from bt_studio.cluster import rules
from bt_studio.runs.models import Run, Task, Worker
from simulation.hosting.pool import available_cores

_RATE_SECONDS = 5
logger = logging.getLogger(__name__)


class Duty:
    def __init__(self) -> None:
        self.begin()

    def begin(self, threads: int | None = None) -> None:
        self.identity = uuid.uuid4()
        self.threads = threads or available_cores()
        self.refusals: dict[str, str] = {}
        self.trouble = ""
        """The outage that stopped its latest slice."""
        self._doing: tuple[Task, int | None] = (Task.IDLE, None)
        self._totals = [(time.monotonic(), 0)]

    def turn_to(self, task: Task, run_id: int | None = None) -> None:
        if (task, run_id) != self._doing:
            if self._doing[0] == Task.IDLE:
                self._totals = [(time.monotonic(), 0)]
            self._doing = (task, run_id)
            Worker.objects.filter(pk=self.identity).update(task=task, run_id=run_id)

    def recover(self) -> None:
        self.trouble = ""

    def count(self, games: int) -> None:
        now, totals = time.monotonic(), self._totals
        recent = [each for each in totals if each[0] > now - _RATE_SECONDS] or totals[-1:]
        self._totals = [*recent, (now, totals[-1][1] + games)]

    def check_rules(self) -> None:
        found = rules.refusals(Run.objects.active().order_by().values_list("game", flat=True).distinct())
        if found and found != self.refusals:
            logger.warning(
                "This worker refuses work, since here %s. Install what the web server has, and restart "
                "the worker; or, if the worker is the newer, restart 'bt-studio serve'.",
                ", ".join(f"{game} {why}" for game, why in found.items()),
            )
        self.refusals = found

    def report(self) -> None:
        Worker(
            pk=self.identity,
            seen_at=timezone.now(),
            name=f"{socket.gethostname()[:80]}:{os.getpid()}",
            threads=self.threads,
            task=self._doing[0],
            run_id=self._doing[1],
            games_per_second=self._rate(),
            refusals=self.refusals,
            trouble=self.trouble,
        ).save()

    def _rate(self) -> float:
        totals = self._totals
        (began, before), (ended, after) = totals[0], totals[-1]
        return 0 if self._doing[0] == Task.IDLE or ended == began else (after - before) / (ended - began)


duty = Duty()
