"""Games that people play, over real sockets to a real server: answering, keeping pace and seeking."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.play.starting import start_game, take_over
from bt_studio.projects.models import ApiToken
from bt_studio.projects.services import local_user
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.services import start_run
from evolution.spec import RunSpec
from simulation.schema import Json

_GAMES_AT_ONCE = 20
_SEEKS = 100
_EDITS = 10
_PAUSE_SECONDS = 0.02
"""Between messages, to stay within a page's allowance."""


def measure(bench: Workbench) -> Iterator[Figure]:
    if bench.game.Controls is None:
        return
    user, longest = local_user(), bench.longest_recording()
    source = store_recording(bench.project, longest, "The longest game")
    ticks, seconds = longest.result.ticks, bench.sizes(2, 10)[-1]
    whole = take_over(user, {"recording": source.pk, "keep_later": True})
    asked = {"game": bench.game.name, "map_set": bench.map_set.pk}
    fresh = [start_game(bench.project, user, asked | {"seed": n}).pk for n in range(_GAMES_AT_ONCE)]
    with bench.web_server(workers=1) as port:
        studio = _Studio(port, ApiToken.issue(user))
        yield from asyncio.run(_seeking(studio, whole.pk, ticks))
        spec = RunSpec.build(game=bench.game.name, method="ebt-hc", settings={"generations": 1000})
        run = start_run(bench.project, spec)
        while not run.generations.exists():
            time.sleep(0.1)
        yield from asyncio.run(_pace(studio, fresh, seconds, bench.game.ticks_per_second))
    run.delete()


class _Studio:
    def __init__(self, port: int, token: str) -> None:
        self._port, self._headers = port, {"Authorization": f"Bearer {token}"}

    @asynccontextmanager
    async def open(self, pk: int) -> AsyncIterator[ClientConnection]:
        url = f"ws://127.0.0.1:{self._port}/ws/play/{pk}/"
        async with connect(url, additional_headers=self._headers, proxy=None, max_queue=None) as socket:
            await _next(socket, "listing")
            yield socket


async def _next(socket: ClientConnection, kind: str, wanted: Callable[[Json], bool] = bool) -> Json:
    while True:
        message = json.loads(await socket.recv())
        if message["type"] in ("error", "closed"):
            raise RuntimeError(message["message"])
        if message["type"] == kind and wanted(message):
            return message


async def _ask(socket: ClientConnection, **command: Json) -> tuple[float, Json]:
    """The milliseconds until the whole answer has come, and its list of actions."""
    await asyncio.sleep(_PAUSE_SECONDS)
    started = time.perf_counter()
    await socket.send(json.dumps(command))
    await _next(socket, "state", lambda state: not state["paced"])
    listing = await _next(socket, "listing")
    return 1e3 * (time.perf_counter() - started), listing


async def _seeking(studio: _Studio, pk: int, ticks: int) -> list[Figure]:
    async with studio.open(pk) as socket:
        places = Random(1).choices(range(ticks), k=_SEEKS)
        seeks = [(await _ask(socket, type="seek", tick=tick))[0] for tick in places]
        edits = []
        for action in (await _ask(socket, type="seek", tick=0))[1]["actions"][:_EDITS]:
            fields = {name: action[name] for name in ("player", "tick", "name", "args")}
            edits.append((await _ask(socket, type="delete", **fields))[0])
    return [
        Figure(f"{ticks:,} ticks: seek, median", "API", float(np.median(seeks)), "ms"),
        Figure(f"{ticks:,} ticks: seek, slowest of {_SEEKS}", "API", max(seeks), "ms"),
        Figure(f"{ticks:,} ticks: delete an early action, slowest", "API", max(edits), "ms"),
    ]


async def _pace(studio: _Studio, games: list[int], seconds: int, ticks_a_second: int) -> list[Figure]:
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(studio.open(pk)) for pk in games]
        played = await asyncio.gather(*(_play(socket, seconds) for socket in sockets))
    slowest = min(pace for pace, _ in played) / ticks_a_second
    answer = float(np.percentile([each for _, answers in played for each in answers], 95))
    case = f"{len(games)} games beside an evolution"
    return [
        Figure(f"{case}: the slowest one's pace", "API", 100 * slowest, "%"),
        Figure(f"{case}: answer, 95th percentile", "API", answer, "ms"),
    ]


async def _play(socket: ClientConnection, seconds: int) -> tuple[float, list[float]]:
    """The ticks played a second, and how long each of the commands sent meanwhile took to answer."""
    await _ask(socket, type="play")
    started, answers = time.perf_counter(), []
    while True:
        await asyncio.sleep(0.25)
        asked = time.perf_counter()
        await socket.send('{"type": "focus", "player": 1, "entity": 1}')
        state = await _next(socket, "state", lambda state: not state["paced"])
        now = time.perf_counter()
        answers.append(1e3 * (now - asked))
        if now - started >= seconds or not state["playing"]:
            return state["tick"] / (now - started), answers
