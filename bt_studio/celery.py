"""The Celery application, and sending tasks through a broker that may be down."""

import logging
import os
import time
from collections.abc import Callable
from typing import Any

from celery import Celery
from django.conf import settings
from kombu import Connection
from kombu.transport import TRANSPORT_ALIASES

QUEUE = "bt-studio"
LOWEST_PRIORITY = 9
_SHUN_SECONDS = 5
REDIS_OPTIONS = {
    "global_keyprefix": "bt-studio:",
    "max_retries": 0,
    "priority_steps": list(range(LOWEST_PRIORITY + 1)),
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
}
logger = logging.getLogger(__name__)

TRANSPORT_ALIASES["sqla"] = "bt_studio.core.sqlite_broker:Transport"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bt_studio.settings")  # For the `celery` program.
for _name in [name for name in os.environ if name.startswith("CELERY_")]:
    del os.environ[_name]  # They are another application's, and would overrule our settings.

ON_REDIS = settings.BROKER_URL.startswith("redis")
# Celery's Django fixup would import every page into the worker, to check it.
app = Celery("bt_studio", fixups=[])
app.conf.update(
    accept_content=["json"],
    broker_url=settings.BROKER_URL,
    broker_transport_options=REDIS_OPTIONS if ON_REDIS else {},
    broker_connection_max_retries=None,
    task_acks_late=True,  # So that a busy worker reserves no task that an idle one could start.
    task_default_queue=QUEUE,
    task_ignore_result=True,
    worker_enable_remote_control=ON_REDIS,  # The SQLite transport cannot broadcast.
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)
_failed_at: float | None = None


def send(task: str, *arguments: int | str, **options: Any) -> None:
    """It never fails, since the sweeper sends again whatever still waits."""
    _try(lambda link: app.send_task(task, arguments, connection=link, retry=False, **options))


def broker_answers() -> bool:
    return _try(lambda link: app.amqp.queues[QUEUE](link.default_channel).queue_declare())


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
            logger.warning("The broker cannot be reached (%s). Waiting work starts when it is back.", cause)
        _failed_at = time.monotonic()
        return False
    if _failed_at is not None:
        logger.info("The broker is back.")
    _failed_at = None
    return True
