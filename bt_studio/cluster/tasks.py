"""What all tasks have in common."""

import logging
import time
from collections.abc import Callable
from typing import Any

from celery import Task
from django.db import close_old_connections

from bt_studio.celery import LOWEST_PRIORITY, app, broker_answers, send
from bt_studio.cluster.leases import Lease, Row
from bt_studio.cluster.models import Activity, Claimable, Worker
from bt_studio.cluster.queue import enqueue, queue_for, waiting_work
from bt_studio.cluster.rules import refusals
from bt_studio.cluster.workers import this_worker
from bt_studio.core.outages import outage

_LOOK_SECONDS = 0.2
_INVITATION_SECONDS = 10
logger = logging.getLogger(__name__)


class WorkerTask(Task):  # type: ignore[type-arg]  # Only its stubs are generic.
    default_retry_delay = 1
    max_retries = 3  # A longer outage is left to the sweeper.

    def __call__(self, *args: Any, **kwargs: Any) -> None:
        with this_worker.busy:
            try:
                close_old_connections()
                try:
                    self.run(*args, **kwargs)
                finally:
                    this_worker.turn_to(Activity.IDLE)
            except Exception as error:
                if not (cause := outage(error)):
                    raise
                this_worker.row.trouble = cause
                logger.warning("Waiting", exc_info=error)
                raise self.retry(exc=error) from None


def claiming_task(kind: type[Row], activity: Activity) -> Callable[[Callable[[Lease[Row]], None]], Any]:
    """Make a task, of the function's name, that claims a waiting row and does that work on it."""

    def decorate(work: Callable[[Lease[Row]], None]) -> Any:
        def claim_and_work(pk: int, waiting_since: str) -> None:
            row = kind.waiting().filter(pk=pk, waiting_since=waiting_since)
            games = list(row.values_list("game", flat=True))
            if games and games[0] not in refusals(games) and (lease := Lease.claim(row)):
                lease.carry_out(announced_work)
                this_worker.row.trouble = ""
                enqueue()

        def announced_work(lease: Lease[Row]) -> None:
            this_worker.turn_to(activity, lease.row.pk if activity == Activity.RUN else None)
            enqueue(lease.row.project_id)
            work(lease)

        return app.task(name=work.__name__, base=WorkerTask, work=staticmethod(work))(claim_and_work)

    return decorate


def gives_way_after(seconds: float) -> Callable[[], bool]:
    """For a task to ask, as often as it likes, whether it should end. It goes on while nothing else waits."""
    next_look = time.monotonic() + seconds

    def should_give_way() -> bool:
        nonlocal next_look
        if time.monotonic() >= next_look:
            next_look = time.monotonic() + _LOOK_SECONDS
            if others_wait():
                return True
        return this_worker.stopping.is_set()

    return should_give_way


def others_wait() -> bool:
    """Without the broker they could not start."""
    return any(row.game not in this_worker.row.refusals for row in waiting_work()) and broker_answers()


def invite_helpers(task: str, row: Claimable) -> list[Worker]:
    """Send each idle worker a task that yields to any other. Returns all others that take the game."""
    workers = list(Worker.alive())
    able = [each for each in workers if each.pk != this_worker.row.pk and row.game not in each.refusals]
    for worker in able:
        if worker.task == Activity.IDLE:
            queue = queue_for(row.game, workers)
            send(task, row.pk, queue=queue, priority=LOWEST_PRIORITY, expires=_INVITATION_SECONDS)
    return able
