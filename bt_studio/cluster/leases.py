"""The exclusive, expiring right to work on a row.

Claiming is a conditional write, and so is every write by the holder. So pausing, cancelling or taking over
only has to replace the holder: what the old one was computing is never stored twice.
"""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, Self, TypeVar

from django.db import connection, transaction
from django.db.models import F, QuerySet

from bt_studio.cluster.models import Claimable
from bt_studio.cluster.workers import this_worker
from bt_studio.core.outages import outage, retry_in_outage
from simulation.errors import InputError

Row = TypeVar("Row", bound=Claimable)

MAX_CRASHES = 5
_HEARTBEAT_SECONDS = 1.0
logger = logging.getLogger(__name__)


class LeaseLostError(Exception):
    """The work was paused, cancelled, changed, deleted or taken over."""


class Lease(Generic[Row]):
    def __init__(self, row: Row) -> None:
        self.row = row
        """As it was when claimed."""
        self._rows = type(row)._base_manager.filter(pk=row.pk)
        self._held = self._rows.filter(lease_holder=row.lease_holder)

    @classmethod
    def claim(cls, unheld: QuerySet[Row]) -> Self | None:
        """Take the row that has waited longest, unless another process is quicker."""
        for pk, silent in unheld.order_by("waiting_since", "pk").values_list("pk", "lease_holder")[:1]:
            ours, held = uuid.uuid4(), unheld.model.held_columns()
            unheld.filter(pk=pk).update(**held, lease_holder=ours, crashes=F("crashes") + int(bool(silent)))
            if row := unheld.model._base_manager.filter(pk=pk, lease_holder=ours).first():
                if silent:
                    logger.info("%s %s is taken over from a silent worker.", type(row).__name__, pk)
                return cls(row)
        return None

    def check(self) -> None:
        if not self._held.exists():
            raise LeaseLostError

    def update(self, **columns: Any) -> None:
        """Renew the lease and change the row, or raise LeaseLostError."""
        if not self._held.update(**self.row.held_columns() | columns):
            raise LeaseLostError

    def release(self, **columns: Any) -> None:
        with suppress(LeaseLostError):
            self.update(**self.row.free_columns() | {"crashes": 0} | columns)

    def carry_out(self, work: Callable[[Self], None]) -> None:
        """Keep the lease during the work, then release it. An outage is raised. Other errors fail the row."""
        try:
            if self.row.crashes >= MAX_CRASHES:
                raise InputError(
                    f"The worker died {MAX_CRASHES} times in a row on it. It may be short of memory."
                )
            with heartbeat(self._renew):
                work(self)
            self.release()
        except LeaseLostError:
            self._deny_crash()
        except Exception as error:
            if not outage(error):
                self._fail(error)
                return
            for give_back in (self.release, self._deny_crash):
                retry_in_outage(give_back, this_worker.stopping.is_set)
            raise

    def _renew(self) -> None:
        with suppress(LeaseLostError):
            self.update()

    def _deny_crash(self) -> None:
        """Whoever took the row over believed that its holder had died of it."""
        self._rows.filter(crashes__gt=0).update(crashes=0)

    def _fail(self, error: Exception) -> None:
        is_ours = not isinstance(error, InputError)
        name, level = type(self.row).__name__, logging.ERROR if is_ours else logging.INFO
        logger.log(level, "%s %s failed: %s", name, self.row.pk, error, exc_info=is_ours)
        with suppress(LeaseLostError), transaction.atomic():
            self.update(**self.row.free_columns())
            self.row.fail(f"{type(error).__name__}: {error}" if is_ours else str(error))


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
