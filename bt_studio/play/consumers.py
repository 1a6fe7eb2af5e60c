"""The socket of a game that a person is playing. The game is in memory only while it is connected."""

import asyncio
import json
import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from bt_studio.core.kernels import warm_up
from bt_studio.play import commands, saving
from bt_studio.play.models import LiveGame
from bt_studio.play.session import Session
from bt_studio.projects.access import visible
from simulation.errors import InputError
from simulation.schema import Json

Value = TypeVar("Value")

MAX_LIVE_GAMES = 50
IDLE_SECONDS = 15 * 60
SAVE_SECONDS = 3
CHECK_SECONDS = 0.5
HANDOVER_SECONDS = 4
"""How long a game's holder has to save it and let go. One that takes longer is taken for dead."""
_CLAIM_SECONDS = 0.1
_LISTING_SECONDS = 1
_FRAMES_A_SECOND = 30
_LONGEST_CATCH_UP_SECONDS = 0.25
logger = logging.getLogger(__name__)

open_games: set["PlayConsumer"] = set()


async def _in_thread(work: Callable[..., Value], *args: Any) -> Value:
    """Not in the one thread that Channels shares, where a locked database would hold up every socket."""
    value: Value = await database_sync_to_async(work, thread_sensitive=False)(*args)
    return value


async def _asking(session: Session, work: Callable[..., Value], *args: Any) -> Value:
    """A user's game may be slow or hang, which must not hold up every other socket."""
    return (
        await asyncio.to_thread(work, *args) if session.director.history.controls.may_block else work(*args)
    )


def _load(game: LiveGame) -> Session:
    script = game.script()
    warm_up(script.game)
    return Session(script, game.tick)


class PlayConsumer(AsyncWebsocketConsumer):
    """Beside the commands, tasks keep the pace, save, and watch the hold. `_turn` guards the session."""

    def __init__(self) -> None:
        super().__init__()
        self._session: Session | None = None
        self._holder = uuid4()
        self._allowance = commands.Allowance()
        self._turn, self._saving = asyncio.Lock(), asyncio.Lock()
        self._started, self._save_soon = asyncio.Event(), asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._unsaved = self._gone = False
        self._due = self._listed_at = self._active_at = time.monotonic()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._user, self._pk = scope["user"], scope["url_route"]["kwargs"]["pk"]
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._gone = True
            await self.release()

    async def dispatch(self, message: Any) -> None:
        """As Channels does, but without a visit to its database thread before every key press."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if not await _in_thread(
            lambda: visible(LiveGame.unbinned().filter(pk=self._pk), self._user).exists()
        ):
            await self.close()
            return
        await self.accept()
        try:
            await self._open()
        except InputError as error:
            await self.release(str(error))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (session := self._session) is None:
            return
        try:
            self._allowance.spend()
            command = commands.read_command(text_data)
            await self._obey(session, command)
        except InputError as error:
            await self._say({"type": "error", "message": str(error)})
        else:
            if command.type == "save" and await self._save(session):
                await self._say({"type": "saved"})

    async def release(self, cause: str = "") -> None:
        """Save the game and free its memory. Given a cause, also tell the page and hang up."""
        session, self._session = self._session, None
        if session:
            session.playing = False
            await self._save(session)
        async with self._saving, self._turn:
            for task in self._tasks:
                if task is not asyncio.current_task():
                    task.cancel()
            self._tasks.clear()
        if self in open_games:
            with suppress(DatabaseError):  # The next to open the game then takes it by force.
                await _in_thread(saving.let_go, self._pk, self._holder)
            open_games.discard(self)
        if cause and not self._gone:
            await self._say({"type": "closed", "message": cause})
            self._gone = True
            with suppress(OSError, RuntimeError):
                await self.close()

    async def _open(self) -> None:
        await _in_thread(saving.check_player, self._user, self._pk)
        if len(open_games) >= MAX_LIVE_GAMES:
            raise InputError(f"The studio has its limit of {MAX_LIVE_GAMES} games open. Try again soon.")
        open_games.add(self)
        game = await self._claim()
        async with self._turn:
            session = await _in_thread(_load, game)
            await self._say(await _asking(session, session.opening))
            await self._show(session, listing=True)
        self._session = session
        jobs = (self._keep_pace(session), self._keep_saved(session), self._keep_hold())
        self._tasks = [asyncio.create_task(job) for job in jobs]

    async def _claim(self) -> LiveGame:
        deadline = time.monotonic() + HANDOVER_SECONDS
        while True:
            claim = partial(saving.claim, by_force=time.monotonic() >= deadline)
            if game := await _in_thread(claim, self._user, self._pk, self._holder):
                return game
            await asyncio.sleep(_CLAIM_SECONDS)

    async def _keep_hold(self) -> None:
        while self._session:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                with suppress(DatabaseError):  # Saving reports it.
                    await _in_thread(saving.check_hold, self._user, self._pk, self._holder)
            except InputError as error:
                await self.release(str(error))

    async def _obey(self, session: Session, command: commands.Command) -> None:
        async with self._turn:
            was_playing, tick = session.playing, session.director.tick
            is_edit = isinstance(command, commands.Edit)
            if is_edit:
                await asyncio.to_thread(session.obey, command)
            else:
                session.obey(command)
            now = self._active_at = time.monotonic()
            if session.playing and not was_playing:
                self._due = now
                self._started.set()
            elif session.director.tick != tick:  # A posted action's tick was played early.
                self._due = min(self._due + 1 / session.ticks_a_second, now + 2 / session.ticks_a_second)
            self._unsaved |= is_edit
            if not session.playing and not isinstance(command, commands.Seek):
                self._save_soon.set()
            if not isinstance(command, commands.Steer):
                await self._show(session, listing=True)

    async def _keep_pace(self, session: Session) -> None:
        try:
            await self._play_on(session)
        except InputError as error:
            await self.release(str(error))

    async def _play_on(self, session: Session) -> None:
        while await self._started.wait():
            await asyncio.sleep(self._due - time.monotonic())
            async with self._turn:
                now = time.monotonic()
                if not session.playing:
                    self._started.clear()
                elif now >= self._due:
                    ticks = math.ceil(session.ticks_a_second / _FRAMES_A_SECOND)
                    await _asking(session, session.advance, ticks)
                    self._due = (
                        max(self._due, now - _LONGEST_CATCH_UP_SECONDS) + ticks / session.ticks_a_second
                    )
                    self._unsaved, self._active_at = True, now
                    if not session.playing:
                        self._save_soon.set()
                    listing_due = now - self._listed_at > _LISTING_SECONDS
                    await self._show(session, listing=listing_due or not session.playing, paced=True)

    async def _keep_saved(self, session: Session) -> None:
        while self._session:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._save_soon.wait(), SAVE_SECONDS)
            self._save_soon.clear()
            await self._save(session)
            if time.monotonic() - self._active_at > IDLE_SECONDS:
                await self.release("This game was put away because nobody was playing it.")

    async def _save(self, session: Session) -> bool:
        """Says whether the database now holds the game. Losing the right to save it closes it."""
        try:
            async with self._saving:
                async with self._turn:
                    progress = None
                    if self._unsaved:
                        progress = await _asking(session, saving.Progress.of, session.director)
                    self._unsaved = False
                if progress:
                    await _in_thread(saving.save_progress, self._user, self._pk, self._holder, progress)
        except InputError as error:
            self._session = None
            await self.release(str(error))
        except DatabaseError:
            logger.exception("Game %s could not be saved.", self._pk)
            self._unsaved = True
            await self._say({"type": "error", "message": "the game could not be saved; trying again"})
        else:
            return True
        return False

    async def _show(self, session: Session, *, listing: bool, paced: bool = False) -> None:
        await self._say(await _asking(session, session.state) | {"paced": paced})
        if listing:
            self._listed_at = time.monotonic()
            await self._say(await _asking(session, session.listing))

    async def _say(self, message: Json) -> None:
        """A dropped connection is about to be reported as such, so failing to reach it is no error."""
        if not self._gone:
            with suppress(OSError, RuntimeError):
                await self.send(json.dumps(message, separators=(",", ":")))
