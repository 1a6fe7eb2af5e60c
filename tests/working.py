"""Doing a worker's tasks in the test's own thread."""

from unittest.mock import patch

import bt_studio.serving.worker  # noqa: F401  (It has every task.)
from bt_studio.celery import app
from bt_studio.cluster import queue, tasks
from bt_studio.runs.models import Run
from bt_studio.runs.slices import play_slice


def advance_next(kind=Run):
    """One slice of the row that has waited longest, as if others waited too. False if none waits."""
    row = kind.waiting().order_by("waiting_since", "pk").first()
    if row:
        with patch.object(tasks, "others_wait", return_value=True):
            app.tasks[row.task_name].run(row.pk, row.waiting_since.isoformat())
    return bool(row)


def work_until_idle():
    while waiting := queue.waiting_work():
        advance_next(type(waiting[0]))


def advance(lease, should_yield):
    lease.carry_out(lambda lease: play_slice(lease, should_yield))
