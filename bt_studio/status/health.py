"""Whether this web process can reach what it needs."""

import logging
from typing import NamedTuple

from django.db import connection

from bt_studio.celery import broker_answers
from bt_studio.cluster.models import Worker
from bt_studio.core.outages import DISK_FULL, disk_is_full, outage

OK = "ok"
logger = logging.getLogger(__name__)


class Health(NamedTuple):
    database: str
    disk: str
    broker: str
    workers: str

    @property
    def status(self) -> str:
        """When degraded, pages work but runs may wait."""
        if self.database != OK or (self.disk != OK and connection.vendor == "sqlite"):
            return "down"
        return OK if set(self) == {OK} else "degraded"


def check_health() -> Health:
    try:
        database, workers = OK, _state_of(list(Worker.alive()))
    except Exception as error:
        if not (cause := outage(error)):
            raise
        logger.exception("The health check failed")
        database, workers = cause, "Not known"
    return Health(
        database=database,
        disk=DISK_FULL if disk_is_full() else OK,
        broker=OK if broker_answers() else "The broker cannot be reached, so waiting work cannot start",
        workers=workers,
    )


def _state_of(workers: list[Worker]) -> str:
    if not workers:
        return "No worker is up"
    if trouble := next((worker.trouble for worker in workers if worker.trouble), None):
        return f"{trouble}, says a worker"
    return "A worker refuses some games" if any(worker.refusals for worker in workers) else OK
