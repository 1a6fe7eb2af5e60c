"""Watching a run's rows. However many sockets follow a run, a process polls it once."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from typing import ClassVar

from channels.db import database_sync_to_async

from bt_studio.core.outages import outage
from bt_studio.runs.models import Run, Wait
from bt_studio.runs.serializers import GenerationSerializer, RunSerializer
from simulation.schema import Json

_POLL_SECONDS = 0.2
_DELETED: Json = {"status": "deleted", "actions": [], "waiting_for": None}
logger = logging.getLogger(__name__)


class Feed:
    open: ClassVar[dict[int, "Feed"]] = {}

    def __init__(self, run_id: int) -> None:
        self._run_id = run_id
        self._state: Json = None
        self._generations: list[Json] = []
        self._followers: set[asyncio.Event] = set()
        self._poller = asyncio.create_task(self._poll())

    @classmethod
    async def follow(cls, run_id: int, after: int) -> AsyncGenerator[Json, None]:
        """The run's state now and whenever it changes, each time with the generations not yet given."""
        if run_id not in cls.open:
            cls.open[run_id] = cls(run_id)
        feed, changed = cls.open[run_id], asyncio.Event()
        feed._followers.add(changed)
        if feed._state is not None:
            changed.set()
        try:
            while await changed.wait():
                changed.clear()
                news = feed._generations[after:]
                after += len(news)
                yield {"run": feed._state, "generations": news}
        finally:
            feed._followers.remove(changed)
            if not feed._followers:
                cls.open.pop(run_id)._poller.cancel()

    async def _poll(self) -> None:
        while True:
            try:
                self._publish(*await database_sync_to_async(self._read)())
            except Run.DoesNotExist:
                self._publish(self._state and self._state | _DELETED, [])
            except Exception as error:
                logger.exception("Run %s could not be read, and will be tried again", self._run_id)
                if self._state and (cause := outage(error)):
                    wait = {
                        "reason": Wait.STORAGE,
                        "message": f"{cause}. Nothing is lost, and this page will catch up",
                    }
                    self._publish(self._state | {"waiting_for": wait, "seconds_left": None}, [])
            await asyncio.sleep(_POLL_SECONDS)

    def _read(self) -> tuple[Json, list[Json]]:
        run = Run.objects.light().get(pk=self._run_id)
        # A generation stored this very moment waits for the state that counts it.
        numbers = (len(self._generations) + 1, run.generations_done)
        rows = run.generations.defer("packed").filter(number__range=numbers)
        return RunSerializer(run).data, list(GenerationSerializer(rows, many=True).data)

    def _publish(self, state: Json, generations: list[Json]) -> None:
        if state != self._state:
            self._state = state
            self._generations += generations
            for changed in self._followers:
                changed.set()
