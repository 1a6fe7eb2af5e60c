"""Many sockets on one live run: whether each gets every generation, and how long after it was stored."""

import asyncio
import json
import time
from collections.abc import Iterator

import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.models import ApiToken
from bt_studio.projects.services import local_user
from bt_studio.runs.models import Generation, Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec

_PROMPT_SECONDS = 0.5
_SIZE = {"population": 50, "generations": 10_000, "games": 50}


def measure(bench: Workbench) -> Iterator[Figure]:
    sockets, seconds = bench.sizes((20, 1), (200, 10))[-1]
    settings = _SIZE | {"minutes": seconds / 60}
    spec = RunSpec.build(game=bench.game.name, method="ebt-hc", settings=settings, maps=bench.game.maps)
    run = start_run(bench.project, spec, in_terminal=True)
    with bench.web_server() as port:
        url = f"ws://127.0.0.1:{port}/ws/runs/{run.pk}/"
        stored, received = asyncio.run(_watch(run, url, ApiToken.issue(local_user()), sockets))
    delays = np.array([at - stored[number] for each in received for number, at in each])
    complete = sum([number for number, _ in each] == list(stored) for each in received)
    case = f"{sockets} sockets, {len(stored)} generations"
    yield Figure(f"{case}: got each, once and in order", "API", complete, "sockets")
    yield Figure(f"{case}: within {_PROMPT_SECONDS} s", "API", 100 * (delays <= _PROMPT_SECONDS).mean(), "%")
    for name, percentile in (("median", 50), ("95th percentile", 95), ("longest", 100)):
        yield Figure(f"{case}: {name} delay", "API", 1e3 * float(np.percentile(delays, percentile)), "ms")


async def _watch(
    run: Run, url: str, token: str, count: int
) -> tuple[dict[int, float], list[list[tuple[int, float]]]]:
    """When each generation was stored, and when each socket got it."""
    stored: dict[int, float] = {}

    def note(row: Generation) -> None:
        stored[row.number] = time.perf_counter()

    headers = {"Authorization": f"Bearer {token}"}
    sockets = [
        await connect(url, additional_headers=headers, proxy=None, open_timeout=None) for _ in range(count)
    ]
    readers = asyncio.gather(*map(_arrivals, sockets))
    await asyncio.to_thread(run_in_terminal, run, note, threads=1)
    return stored, await readers


async def _arrivals(socket: ClientConnection) -> list[tuple[int, float]]:
    arrivals = []
    async for text in socket:
        message = json.loads(text)
        arrivals += [(each["number"], time.perf_counter()) for each in message["generations"]]
        if message["run"]["ended_at"]:
            await socket.close()
    return arrivals
