"""The Celery application, and the upkeep that its SQLite broker needs."""

from typing import Any

from celery import Celery
from django.conf import settings
from kombu.transport.sqlalchemy import Transport

# The default of a second would be added to every run. The transport option of this name raises.
Transport.polling_interval = 0.1

# Celery's Django fixup would import every page into the worker, to check it.
app = Celery("bt_studio", include=["bt_studio.runs.tasks", "bt_studio.arena.tasks"], fixups=[])
app.conf.update(
    broker_url=settings.BROKER_URL,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)


def empty_queue() -> None:
    """Delete every message, since the SQLite broker keeps even delivered ones.

    Nothing is lost: messages only wake workers, and an idle worker is woken whenever work waits.
    """
    with app.connection_for_write() as connection:
        channel: Any = connection.default_channel
        channel.queue_purge(app.conf.task_default_queue)
