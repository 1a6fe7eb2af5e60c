"""Having a worker compute the answer to a request, which waits for it. The page may ask how far it is."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import wraps
from threading import BoundedSemaphore
from typing import Any

from django.db import transaction
from rest_framework.exceptions import Throttled

from bt_studio.celery import broker_answers
from bt_studio.cluster.leases import Lease, LeaseLostError, heartbeat
from bt_studio.cluster.models import Activity, Computation, Upload, Worker
from bt_studio.cluster.queue import enqueue, queue_for
from bt_studio.cluster.tasks import claiming_task
from bt_studio.core.kernels import warm_up
from bt_studio.core.outages import retry_in_outage
from simulation.errors import InputError
from simulation.schema import Json

_POLL_SECONDS = 0.1
_PROGRESS_SECONDS = 0.5
_places = BoundedSemaphore(10)  # Each waiting request keeps a connection to the database.


class Computing:
    """A task's side of a computation."""

    def __init__(self, lease: Lease[Computation]) -> None:
        self._lease, self.row, self._reported = lease, lease.row, time.monotonic()

    def progress(self, done: float) -> None:
        """From 0 to 1. Call it as often as you like."""
        if time.monotonic() > self._reported + _PROGRESS_SECONDS:
            self._reported = time.monotonic()
            self._lease.update(done=min(done, 1))

    def lasting(self, seconds: float) -> AbstractContextManager[None]:
        """For work that ends after about that long, so that its progress is the time gone."""
        began = time.monotonic()

        def report() -> None:
            with suppress(LeaseLostError):
                self.progress((time.monotonic() - began) / seconds)

        return heartbeat(report)

    def answer(self, value: Json) -> None:
        """In the transaction of whatever else the task stores, so that it is stored once."""
        self._lease.update(result={"answer": value})


def computing_task(compute: Callable[..., None]) -> Any:
    """Make a task of a function that takes a Computing, and the request's arguments by name."""

    @wraps(compute)
    def work(lease: Lease[Computation]) -> None:
        try:
            if lease.row.game:
                warm_up(lease.row.game)
            compute(Computing(lease), **lease.row.arguments)
        except InputError as fault:
            lease.update(result={"fault": vars(fault)})

    return claiming_task(Computation, Activity.REQUEST)(work)


def computed(
    task: Any, user: Any, project_id: int, game: str, upload: bytes | None = None, **arguments: Json
) -> Json:
    """The task's answer, or its InputError. While no worker can be sent it, this process does the work."""
    if not _places.acquire(blocking=False):
        raise Throttled(detail="Too many requests are waiting for a worker. Try again in a moment.")
    try:
        with transaction.atomic():
            row = Computation.objects.create(
                task_name=task.name, user_id=user.pk, project_id=project_id, game=game, arguments=arguments
            )
            if upload is not None:
                Upload.objects.create(computation=row, data=upload)
        enqueue(project_id)
        result = retry_in_outage(lambda: _result(task, row))  # The task may yet store something.
        row.delete()
    finally:
        _places.release()
    if "fault" in result:
        raise InputError(**result["fault"])
    return result["answer"]


def _result(task: Any, row: Computation) -> Json:
    ours = Computation.objects.filter(pk=row.pk)
    while (result := ours.values_list("result", flat=True).get()) is None:
        waiting = Computation.waiting().filter(pk=row.pk)
        if waiting.exists() and not _can_be_sent(row.game) and (lease := Lease.claim(waiting)):
            lease.carry_out(task.work)
        else:
            time.sleep(_POLL_SECONDS)
    return result


def _can_be_sent(game: str) -> bool:
    return bool(queue_for(game, list(Worker.alive()))) and broker_answers()
