"""Having a worker compute the answer to a request."""

import time
from typing import Any

from bt_studio.celery import broker_answers
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Computation, Worker
from bt_studio.cluster.queue import enqueue, queue_for
from simulation.errors import InputError
from simulation.schema import Json

_POLL_SECONDS = 0.1
_POLLS_A_LOOK_FOR_WORKERS = 10


def computed(task: Any, project_id: int, game: str, arguments: Json) -> Json:
    """Wait for a `claiming_task`'s result. While no worker can be sent it, this process does the work."""
    row = Computation.objects.create(
        task_name=task.name, project_id=project_id, game=game, arguments=arguments
    )
    polls = 0
    try:
        enqueue(project_id)
        while Computation.for_workers().filter(pk=row.pk).exists():
            is_alone = not (polls % _POLLS_A_LOOK_FOR_WORKERS or _can_be_sent(game))
            if is_alone and (lease := Lease.claim(Computation.waiting().filter(pk=row.pk))):
                lease.carry_out(task.work)
            else:
                time.sleep(_POLL_SECONDS)
            polls += 1
        row.refresh_from_db()
    finally:
        Computation.objects.filter(pk=row.pk).delete()
    if row.error:
        raise InputError(row.error)
    return row.result


def _can_be_sent(game: str) -> bool:
    return bool(queue_for(game, list(Worker.alive()))) and broker_answers()
