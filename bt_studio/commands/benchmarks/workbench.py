"""What benchmarks share: a game, a signed-in client, the command line and a stopwatch."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any, TypeVar

from django.test import Client

from bt_studio.commands.benchmarks import Figure
from bt_studio.database import ensure_database
from bt_studio.kernels import warm_up
from bt_studio.maps.models import MapSet
from bt_studio.projects.services import local_project, local_user
from bt_studio.serving.web import COMPILED_NOTE
from simulation.games import find_maps, load_game
from simulation.schema import Json

Size = TypeVar("Size")

_PROGRAM = (sys.executable, "-m", "bt_studio")
_REPEATS = 5


class Workbench:
    def __init__(self, game: str, maps: str | None, quick: bool) -> None:
        ensure_database()
        warm_up(game)
        self.game = load_game(game, maps=find_maps(maps) if maps else ())
        self.baseline = self.game.built_in_trees()[self.game.baseline]
        self.game_options = ("--game", game, *(("--maps", maps) if maps else ()))
        """For commands, so that they play the same game."""
        self.project = local_project()
        files = [each.model_dump() for each in self.game.maps]
        self.map_set = MapSet.objects.create(project=self.project, game=game, name=game, files=files)
        self._quick = quick
        self._client = Client(SERVER_NAME="localhost")
        self._client.force_login(local_user())

    def sizes(self, small: Size, *large: Size) -> tuple[Size, ...]:
        return (small,) if self._quick else (small, *large)

    def command(self, case: str, *arguments: object) -> Iterator[Figure]:
        """The time that a command takes, and how much of that is not its work."""
        started = time.perf_counter()
        output = subprocess.check_output([*_PROGRAM, *map(str, arguments), "--json"])
        seconds = time.perf_counter() - started
        yield Figure(case, "command", seconds, "s")
        yield Figure(f"{case}: start-up", "command", seconds - json.loads(output)["seconds"], "s")

    def get(self, url: str) -> Any:
        return _succeeded(self._client.get(url))

    def post(self, url: str, data: Json, **options: Any) -> Any:
        return _succeeded(self._client.post(url, data, **options))

    def fetch(self, case: str, url: str) -> Figure:
        """The server's time to answer, without the network and the browser."""
        return timed(case, "API" if url.startswith("/api/") else "page", lambda: self.get(url))

    @contextmanager
    def worker(self, *options: str) -> Iterator[Callable[[], bool]]:
        """Runs a real worker, and gives a function that says whether it is alive."""
        with subprocess.Popen([*_PROGRAM, "worker", *options], stdout=subprocess.DEVNULL) as process:
            try:
                yield lambda: process.poll() is None
            finally:
                process.kill()

    @contextmanager
    def web_server(self) -> Iterator[int]:
        """Runs a real web server, with no worker, and gives its port."""
        command = [*_PROGRAM, "serve", "--port", "0", "--workers", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                found = re.search(r":(\d+)/", next(iter(process.stdout or ()), ""))
                if not found:
                    raise RuntimeError("the web server did not start")
                while not COMPILED_NOTE.exists() and process.poll() is None:
                    time.sleep(0.1)
                yield int(found[1])
            finally:
                process.kill()


def timed(case: str, via: str, work: Callable[[], object]) -> Figure:
    """The median of a few calls."""
    times = []
    for _ in range(_REPEATS):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return Figure(case, via, 1e3 * median(times), "ms")


def _succeeded(response: Any) -> Any:
    if response.status_code >= 300:
        raise RuntimeError(f"{response.request['PATH_INFO']} answered {response.status_code}")
    return response
