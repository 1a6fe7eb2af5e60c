"""The Celery application. The database says what there is to do; a message only wakes a worker to look."""

import logging
import os
import time
from collections.abc import Callable
from typing import Any

from celery import Celery
from django.conf import settings
from kombu import Connection
from kombu.transport import TRANSPORT_ALIASES

WAKE_TASK = "take_turns"
_QUEUE = "bt-studio"
_SHUN_SECONDS = 5
REDIS_OPTIONS = {
    "global_keyprefix": "bt-studio:",
    "max_retries": 0,
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
}
logger = logging.getLogger(__name__)

TRANSPORT_ALIASES["sqla"] = "bt_studio.sqlite_broker:Transport"

for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]  # They are another application's, and would overrule our settings.

# Celery's Django fixup would import every page into the worker, to check it.
app = Celery("bt_studio", fixups=[])
app.conf.update(
    accept_content=["json"],
    broker_url=settings.BROKER_URL,
    broker_transport_options=REDIS_OPTIONS if settings.BROKER_URL.startswith("redis") else {},
    broker_connection_max_retries=None,
    task_default_queue=_QUEUE,
    task_ignore_result=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # None of ours is affected; unset, it warns.
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)
_failed_at: float | None = None


def wake_workers(count: int = 1) -> None:
    """Have idle workers look for work now. Without word they look within a second, so this never fails."""

    def send(connection: Connection) -> None:
        for _ in range(count):
            app.send_task(WAKE_TASK, connection=connection, retry=False, ignore_result=True)

    if count:
        _try(send)


def empty_queue() -> None:
    """Delete every message, since the SQLite broker keeps even delivered ones."""
    _try(lambda connection: _channel(connection).queue_purge(_QUEUE))


def broker_answers() -> bool:
    return _try(_channel)


def _channel(connection: Connection) -> Any:
    return connection.default_channel


def _try(action: Callable[[Connection], object]) -> bool:
    """A broker that has just failed is left alone, so that its timeouts do not slow pages and runs."""
    global _failed_at
    if _failed_at is not None and time.monotonic() < _failed_at + _SHUN_SECONDS:
        return False
    try:
        with app.connection_for_write() as connection:
            action(connection)
    except Exception as error:  # Each transport has errors of its own.
        if _failed_at is None:
            cause = str(error).partition("\n")[0]
            logger.warning("The broker cannot be reached (%s). Work goes on, but starts later.", cause)
        _failed_at = time.monotonic()
        return False
    if _failed_at is not None:
        logger.info("The broker is back.")
    _failed_at = None
    return True
