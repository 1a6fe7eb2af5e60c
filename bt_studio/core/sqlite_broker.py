"""The broker without Redis. Importing SQLAlchemy is slow, so Celery loads this only when it connects."""

import json
from queue import Empty
from typing import Any

from kombu.transport import sqlalchemy
from sqlalchemy import func


class Channel(sqlalchemy.Channel):
    def _get(self: Any, queue: str, timeout: float | None = None) -> Any:
        """Kombu's own ignores priorities, and keeps every message that it has delivered."""
        table, messages = self.message_cls, self._query_all(queue)
        priority = func.json_extract(table.payload, "$.properties.priority")
        try:
            first = messages.with_entities(table.id, table.payload).order_by(priority, table.id).first()
            if not (first and messages.filter(table.id == first.id).delete(synchronize_session=False)):
                raise Empty
            return json.loads(first.payload)
        finally:
            self.session.commit()

    def close(self: Any) -> None:
        """Kombu's own leaves its connection to the garbage collector, and the pool runs dry first."""
        super().close()  # type: ignore[no-untyped-call, unused-ignore]
        if self._session:
            self._session.close()


class Transport(sqlalchemy.Transport):
    Channel = Channel
    # The default of a second would be added to every run. The transport option of this name raises.
    polling_interval = 0.1
