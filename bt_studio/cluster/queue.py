"""Sending tasks for the work that waits in the database.

A task names a row and the time since when it has waited, and is void once that wait is over. So sending one
again never does harm, and gains no further turn.
"""

from collections import Counter
from collections.abc import Sequence

from django.apps import apps
from django.db import transaction
from django.utils import timezone

from bt_studio.celery import LOWEST_PRIORITY, QUEUE, send
from bt_studio.cluster.models import Activity, Claimable, Worker


def waiting_work() -> list[Claimable]:
    """Of every kind, the longest wait first."""
    rows = [row for kind in _kinds() for row in kind.waiting().only("project_id", "game", "waiting_since")]
    return sorted(rows, key=lambda row: (row.waiting_since, row.pk))


def enqueue(project_id: int | None = None) -> None:
    """Send a task for each project's next work of each kind, or for one project's.

    Projects so take turns, however much each has queued. One that has fewer workers has the higher priority.
    """
    workers, firsts = list(Worker.alive()), dict[tuple[type, int], tuple[Claimable, str]]()
    for row in waiting_work() if workers else ():
        if project_id in (None, row.project_id) and (queue := queue_for(row.game, workers)):
            firsts.setdefault((type(row), row.project_id), (row, queue))
    held = (kind.for_workers().filter(lease_expires__gt=timezone.now()) for kind in _kinds() if firsts)
    served = Counter(project for rows in held for project in rows.values_list("project_id", flat=True))
    for row, queue in firsts.values():
        priority = min(served[row.project_id], LOWEST_PRIORITY - 1)
        send(row.task_name, row.pk, row.waiting_since.isoformat(), queue=queue, priority=priority)


def enqueue_on_commit(project_id: int) -> None:
    transaction.on_commit(lambda: enqueue(project_id), robust=True)


def queue_for(game: str, workers: Sequence[Worker]) -> str | None:
    """The common one, unless some of the workers refuse the game. None if no worker takes it."""
    able = [each for each in workers if game not in each.refusals]
    if not able:
        return None
    return (
        QUEUE if len(able) == len(workers) else min(able, key=lambda each: each.task != Activity.IDLE).queue
    )


def _kinds() -> list[type[Claimable]]:
    return [model for model in apps.get_models() if issubclass(model, Claimable)]
