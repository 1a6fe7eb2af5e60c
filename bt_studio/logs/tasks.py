"""A worker learns a log's tree in one go, which takes from a second to about a minute."""

import time
from contextlib import suppress

from django.db import transaction

from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Activity
from bt_studio.cluster.tasks import claiming_task
from bt_studio.cluster.workers import this_worker
from bt_studio.logs.models import Log
from bt_studio.logs.services import keep_result, stored_file
from evolution.logs.learning import learn
from evolution.logs.reading import Choices

_REPORT_SECONDS = 0.4


class _StoppingError(Exception):
    """The worker is leaving, and the next one starts the log again."""


@claiming_task(Log, Activity.LOG)
def learn_log(lease: Lease[Log]) -> None:
    next_report = 0.0

    def on_progress(done: float, doing: str) -> None:
        nonlocal next_report
        if this_worker.stopping.is_set():
            raise _StoppingError
        if time.monotonic() >= next_report:
            next_report = time.monotonic() + _REPORT_SECONDS
            lease.update(done=done, doing=doing)

    with suppress(_StoppingError), stored_file(lease.row) as file:
        learnt = learn(file, Choices.checked(lease.row.choices), on_progress)
        with transaction.atomic():
            lease.update()
            keep_result(Log.objects.get(pk=lease.row.pk), learnt)
