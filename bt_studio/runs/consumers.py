import asyncio
from contextlib import aclosing
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.http import QueryDict

from bt_studio.projects.access import visible
from bt_studio.runs.feed import Feed
from bt_studio.runs.models import Run

_LONGEST_CURSOR = 9


class RunConsumer(AsyncJsonWebsocketConsumer):
    """Sends a run's state and its generations after `?after=N`, and then every change."""

    _relay: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        scope: Any = self.scope
        run_id = scope["url_route"]["kwargs"]["pk"]
        after = QueryDict(scope["query_string"]).get("after", "0")
        is_member = await database_sync_to_async(
            visible(Run.objects.filter(pk=run_id), scope["user"]).exists
        )()
        if not is_member or not after.isdecimal() or len(after) > _LONGEST_CURSOR:
            await self.close()
            return
        await self.accept()
        self._relay = asyncio.create_task(self._send_news(run_id, int(after)))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **_: Any) -> None:
        """Clients have nothing to say here: they change runs through the API."""

    async def disconnect(self, code: int) -> None:
        if self._relay:
            self._relay.cancel()
            await asyncio.gather(self._relay, return_exceptions=True)

    async def _send_news(self, run_id: int, after: int) -> None:
        async with aclosing(Feed.follow(run_id, after)) as messages:
            async for message in messages:
                await self.send_json(message)
