"""What benchmarks share: a game, a signed-in client, the command line and a stopwatch."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from math import ceil
from pathlib import Path
from statistics import median_low
from typing import Any, TypeVar

from django.conf import settings
from django.test import Client

from bt_studio.commands.benchmarks import Figure
from bt_studio.core.database import ensure_database
from bt_studio.core.kernels import warm_up
from bt_studio.maps.models import MapSet
from bt_studio.mimicry.tunable import tunable_trees
from bt_studio.projects.services import create_project, local_user
from bt_studio.runs.models import Run, RunQuerySet, Status
from bt_studio.runs.slices import run_in_terminal
from bt_studio.serving.web import COMPILED_NOTE
from simulation.evaluation import Evaluator
from simulation.game import Scenarios
from simulation.games import find_maps, load_game
from simulation.recording import Recording
from simulation.replay import record
from simulation.schema import Json
from simulation.trees import Tree

Size = TypeVar("Size")

_PROGRAM = (sys.executable, "-m", "bt_studio")
_REPEATS = 5
_ENOUGH_SECONDS = 0.5
_POLL_SECONDS = 0.02
_SEED = 1


class Workbench:
    def __init__(
        self, game: str, maps: str | None, quick: bool, *, is_first: bool, people: str | None
    ) -> None:
        ensure_database()
        warm_up(game)
        self.game = load_game(game, maps=find_maps(maps) if maps else ())
        self.baseline = self.game.built_in_trees()[self.game.baseline]
        self.game_options = ("--game", game, *(("--maps", maps) if maps else ()))
        """For commands, so that they play the same game."""
        self.project = create_project(game, local_user())
        files = [each.model_dump() for each in self.game.maps]
        self.map_set = MapSet.objects.create(project=self.project, game=game, name=game, files=files)
        self.tunable_tree = next(iter(tunable_trees(self.project, self.game)), None)
        self.is_first = is_first
        """Whether this is the first game asked for. What is the same for all games is timed only then."""
        self.people = people
        """A folder with a folder of games for each person."""
        self._quick = quick
        self._client = Client(SERVER_NAME="localhost")
        self._client.force_login(local_user())

    def sizes(self, small: Size, *large: Size, quick: Size | None = None) -> tuple[Size, ...]:
        return (quick or small,) if self._quick else (small, *large)

    def file(self, name: str, data: bytes) -> Path:
        path: Path = settings.HOME / name
        path.write_bytes(data)
        return path

    def recording(self, player: Tree) -> Recording:
        return record(self.game, player, self.game.scenarios([_SEED]))

    def longest_recording(self, share: float = 1) -> Recording:
        """The baseline's game against the opponent that lasts longest, or the first `share` of it."""
        ticks, scenarios = self._longest_game
        return record(self.game, self.baseline, replace(scenarios, stop_tick=ceil(share * ticks)))

    @cached_property
    def _longest_game(self) -> tuple[int, Scenarios]:
        every = [self.game.scenarios([_SEED], name) for name in self.game.opponents]
        games = [(Evaluator(self.game).evaluate(self.baseline, each).ticks, each) for each in every]
        return max(games, key=lambda game: game[0])

    def command(self, case: str, *arguments: object) -> Iterator[Figure]:
        """The time that a command takes, and how much of that is not its work."""
        started = time.perf_counter()
        output = subprocess.check_output([*_PROGRAM, *map(str, arguments), "--json"])
        seconds = time.perf_counter() - started
        yield Figure(case, "command", seconds, "s")
        if work := json.loads(output).get("seconds"):
            yield Figure(f"{case}: start-up", "command", seconds - work, "s")

    def get(self, url: str) -> Any:
        return _succeeded(self._client.get(url))

    def post(self, url: str, form: Json) -> Any:
        return _succeeded(self._client.post(url, form))

    def post_json(self, url: str, body: Json) -> Any:
        return _succeeded(self._client.post(url, body, content_type="application/json"))

    def fetch(self, case: str, url: str) -> Figure:
        """The server's time to answer, without the network and the browser."""
        return timed(case, "API" if url.startswith("/api/") else "page", lambda: self.get(url))

    def send(self, case: str, url: str, body: Json) -> Figure:
        return timed(case, "API", partial(self.post_json, url, body))

    def finish_run(self, url: str, body: Json, is_alive: Callable[[], bool]) -> Run:
        """Starts a run through the API, and waits until a `worker` has finished it."""
        runs = self._start_run(url, body)
        while runs.active().exists() and is_alive():
            time.sleep(_POLL_SECONDS)
        run = runs.get()
        if run.status != Status.FINISHED:
            raise RuntimeError(f"the run did not finish: {run.error or 'the worker ended'}")
        return run

    def start_worker_up(self, is_alive: Callable[[], bool]) -> None:
        """So that no timing includes its start."""
        size = {"population": 4, "generations": 1, "games": 1}
        self.finish_run("/api/runs/", {"game": self.game.name, "method": "ebt", "settings": size}, is_alive)

    def start_tuning(self, body: Json) -> Run:
        """A very short run that mimics the body's `sources`. No worker takes it up."""
        size = {"population": 8, "generations": 2}
        runs = self._start_run("/api/mimic/", body | {"tree": self.tunable_tree, "settings": size})
        runs.update(in_terminal=True)
        return runs.get()

    def tuned(self, body: Json) -> Run:
        return run_in_terminal(self.start_tuning(body), lambda _: None)

    def _start_run(self, url: str, body: Json) -> RunQuerySet:
        started = self.post_json(url, body | {"project": self.project.pk})
        return Run.objects.light().filter(pk=started.json()["id"])

    @contextmanager
    def worker(self, *options: str) -> Iterator[Callable[[], bool]]:
        """Runs a real worker, and gives a function that says whether it is alive."""
        with subprocess.Popen([*_PROGRAM, "worker", *options], stdout=subprocess.DEVNULL) as process:
            try:
                yield lambda: process.poll() is None
            finally:
                process.kill()

    @contextmanager
    def web_server(self, workers: int = 0) -> Iterator[int]:
        """Runs a real web server, and gives its port."""
        command = [*_PROGRAM, "serve", "--port", "0", "--workers", str(workers)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                found = re.search(r":(\d+)/", next(iter(process.stdout or ()), ""))
                if not found:
                    raise RuntimeError("the web server did not start")
                while not COMPILED_NOTE.exists() and process.poll() is None:
                    time.sleep(0.1)
                yield int(found[1])
            finally:
                process.terminate()


def timed(case: str, via: str, work: Callable[[], object]) -> Figure:
    """The median of a few calls, or of fewer if they are slow."""
    times: list[float] = []
    while len(times) < _REPEATS and sum(times[1:]) < _ENOUGH_SECONDS:  # The first may load code.
        times.append(once(case, via, work).value)
    return Figure(case, via, 1e3 * median_low(times), "ms")


def once(case: str, via: str, work: Callable[[], object]) -> Figure:
    started = time.perf_counter()
    work()
    return Figure(case, via, time.perf_counter() - started, "s")


def _succeeded(response: Any) -> Any:
    if response.status_code >= 300:
        raise RuntimeError(
            f"{response.request['PATH_INFO']} answered {response.status_code}: {response.text[:200]}"
        )
    return response
