"""The exclusive, expiring right to advance a run.

Every write by a holder is conditional on its still being the holder. So pausing, cancelling or taking over
a run only has to replace the holder: what the old one was computing is dropped, never stored twice.
"""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from bt_studio.cluster.outages import outage, outlast
from bt_studio.runs.models import LEASE, Run, Status

FREE = {"lease_holder": None, "lease_expires": None, "holder_waits_for": ""}
"""The columns of a run that nobody holds."""

_HEARTBEAT_SECONDS = 1.0
_TERMINAL_GRACE = timedelta(seconds=10)
logger = logging.getLogger(__name__)


class LeaseLostError(Exception):
    """The run was paused, cancelled, extended or taken over."""


class Lease:
    def __init__(self, run: Run) -> None:
        self.run = run
        """The run as it was when claimed."""

    @classmethod
    @transaction.atomic
    def claim(cls, candidates: QuerySet[Run]) -> "Lease | None":
        """Take the candidate that has waited longest."""
        run = candidates.select_for_update(skip_locked=True).order_by("waiting_since", "pk").first()
        if run is None:
            return None
        if run.lease_holder:
            run.crashes += 1
            transaction.on_commit(lambda: logger.info("Run %s is taken over from a silent worker.", run.pk))
        run.status, run.lease_holder = Status.RUNNING, uuid.uuid4()
        run.lease_expires, run.holder_waits_for = timezone.now() + LEASE, ""
        run.save(update_fields=["status", "crashes", *FREE])
        return cls(run)

    def check(self) -> None:
        if not Run.objects.filter(pk=self.run.pk, lease_holder=self.run.lease_holder).exists():
            raise LeaseLostError

    def update(self, **columns: Any) -> None:
        """Renew the lease and change the run, or raise LeaseLostError."""
        renewal = {"status": Status.RUNNING, "lease_expires": timezone.now() + LEASE}
        held = Run.objects.filter(pk=self.run.pk, lease_holder=self.run.lease_holder)
        if not held.update(**{**renewal, **columns}):
            raise LeaseLostError

    def release(self, **columns: Any) -> None:
        with suppress(LeaseLostError):
            self.update(**FREE, waiting_since=timezone.now(), **columns)

    def end(self, status: Status, seconds: float = 0, **columns: Any) -> None:
        self.release(status=status, ended_at=timezone.now(), seconds=F("seconds") + seconds, **columns)

    def renew(self) -> None:
        with suppress(LeaseLostError):
            self.update()

    def deny_crash(self) -> None:
        """Whoever took the run over believed that its holder had died of it."""
        Run.objects.filter(pk=self.run.pk, crashes__gt=0).update(crashes=0)

    @contextmanager
    def given_back_after_outage(self, give_up: Callable[[], bool] = lambda: False) -> Iterator[None]:
        """An outage is no fault of the run's, so it must never count towards failing it."""
        try:
            yield
        except Exception as error:
            if outage(error):
                outlast(self.release, give_up)
                outlast(self.deny_crash, give_up)
            raise


def pause_abandoned_runs() -> None:
    """Show the runs of commands that died as paused, so that they can be resumed.

    The holder stays, so a command that was only suspended carries on when it wakes.
    """
    silent_since = timezone.now() - _TERMINAL_GRACE
    silent = Run.objects.active().filter(in_terminal=True, waiting_since__lt=silent_since)
    abandoned = silent.exclude(lease_expires__gt=silent_since)
    if abandoned.exists():
        abandoned.update(status=Status.PAUSED)


@contextmanager
def heartbeat(beat: Callable[[], None], *, wait: bool = False) -> Iterator[None]:
    """Call `beat` every second on another thread. `wait` lets the last call end before leaving."""
    stopped = threading.Event()

    def keep_beating() -> None:
        while not stopped.wait(_HEARTBEAT_SECONDS):
            try:
                beat()
            except Exception:
                logger.exception("A heartbeat failed, and will be tried again")
                connection.close()
        connection.close()

    thread = threading.Thread(target=keep_beating, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        if wait:
            thread.join()
