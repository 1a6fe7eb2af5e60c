"""The sockets that feed a replay page."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db.models import QuerySet
from django.http import QueryDict

from bt_studio.core.kernels import warm_up
from bt_studio.projects.access import Visitor, projects_of, visible
from bt_studio.projects.models import Project
from bt_studio.recordings import messages
from bt_studio.recordings.models import Recording
from bt_studio.recordings.watching import choose_individual, choose_tree
from bt_studio.runs.models import Run
from simulation.errors import InputError
from simulation.recording import Recording as Document
from simulation.replay import Replay
from simulation.schema import Json

Value = TypeVar("Value")

PATIENCE_SECONDS = 0.5
"""How long a game may take to warm up before the page is told why it is waiting."""

# Threads of their own, so that waiting for the compiler holds up nothing but other replays.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="replay")


def _in_thread(work: Callable[[], Value]) -> asyncio.Future[Value]:
    return asyncio.get_running_loop().run_in_executor(_threads, work)


class ReplayConsumer(AsyncWebsocketConsumer, ABC):
    """Sends a replay's opening, then answers each request for a chunk or a search.

    Channels handles a socket's messages one at a time, so only one thread ever uses the replay.
    """

    replay: Replay | None = None

    @abstractmethod
    def rows(self, user: Visitor) -> QuerySet[Any]:
        """What the user may name in the socket's path."""

    @abstractmethod
    def prepare(self, row: Any) -> tuple[str, Callable[[], Document]]:
        """Read what is needed from the database. Returns the game's name, and the slow work that is left."""

    async def connect(self) -> None:
        row = await database_sync_to_async(lambda: self._row().first())()
        if row is None:
            await self.close()
            return
        await self.accept()
        try:
            game, make_document = await database_sync_to_async(self.prepare)(row)
            await self._warm_up(game)
            replay = self.replay = await _in_thread(lambda: Replay(make_document()))
        except InputError as error:
            await self._fail(str(error))
        else:
            await self._send(lambda: messages.opening(replay))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (replay := self.replay) is None:
            return
        if not await database_sync_to_async(lambda: self._row().exists())():
            await self._fail("This game was deleted, or you are no longer a member of its project.")
            return
        try:
            await self._send(lambda: messages.answer(replay, text_data))
        except InputError as error:
            await self._notify("error", str(error))

    def _row(self) -> QuerySet[Any]:
        scope: Any = self.scope
        return self.rows(scope["user"]).filter(pk=scope["url_route"]["kwargs"]["pk"])

    def _query(self) -> dict[str, Any]:
        return QueryDict(self.scope["query_string"]).dict()

    async def _warm_up(self, game: str) -> None:
        warming = _in_thread(lambda: warm_up(game))
        if not (await asyncio.wait([warming], timeout=PATIENCE_SECONDS))[0]:
            await self._notify("waiting", "Compiling the game. The first time, this takes up to a minute.")
        await warming

    async def _send(self, message: Callable[[], Json]) -> None:
        await self.send(await _in_thread(lambda: json.dumps(message(), separators=(",", ":"))))

    async def _notify(self, kind: str, text: str) -> None:
        await self.send(json.dumps({"type": kind, "message": text}))

    async def _fail(self, cause: str) -> None:
        self.replay = None
        await self._notify("failed", cause)
        await self.close()


class RecordingConsumer(ReplayConsumer):
    def rows(self, user: Visitor) -> QuerySet[Recording]:
        return visible(Recording.objects.all(), user)

    def prepare(self, row: Recording) -> tuple[str, Callable[[], Document]]:
        return row.game, row.document


class IndividualConsumer(ReplayConsumer):
    def rows(self, user: Visitor) -> QuerySet[Run]:
        return visible(Run.objects.all(), user)

    def prepare(self, row: Run) -> tuple[str, Callable[[], Document]]:
        return row.game, choose_individual(row, self._query()).play


class TreeConsumer(ReplayConsumer):
    def rows(self, user: Visitor) -> QuerySet[Project]:
        return projects_of(user)

    def prepare(self, row: Project) -> tuple[str, Callable[[], Document]]:
        showing = choose_tree(row, self._query())
        return showing.game.name, showing.play
