"""Runs of the papers' sizes, what a generation costs besides its games, and reading a finished run."""

import time
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from django.urls import reverse

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.methods import besides_games
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.services import local_user
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec

_PAPERS_METHOD = "ebt-hc"
_SMALL = {"population": 20, "generations": 5, "games": 10}
_TENFOLD = _SMALL | {"population": 200}
_PAPER = {"population": 100, "generations": 100, "games": 100}
_PAPER_GP = {"population": 32, "generations": 200, "games": 30}
_FEW_GAMES = _PAPER | {"games": 2}  # The overhead hardly depends on the number of games.


def measure(bench: Workbench) -> Iterator[Figure]:
    yield from _overhead(bench, bench.sizes(_SMALL, _FEW_GAMES)[-1])
    # In a game that was not evolved in a paper, a million games may take a quarter of an hour.
    large_gp, large = (_PAPER_GP, _PAPER) if "paper" in bench.game.presets else (_TENFOLD, _TENFOLD)
    for size in bench.sizes(_SMALL, large_gp):
        yield _whole_gp_run(bench, size)
    body = {"game": bench.game.name, "map_set": bench.map_set.pk, "method": _PAPERS_METHOD}
    with bench.worker() as is_alive:
        bench.start_worker_up(is_alive)
        for size in bench.sizes(_SMALL, large):
            started = time.perf_counter()
            run = bench.finish_run("/api/runs/", body | {"settings": size}, is_alive)
            yield Figure(f"run {_size(size)} on a worker", "API", time.perf_counter() - started, "s")
            yield from _reading(bench, run, _size(size))


def _overhead(bench: Workbench, size: dict[str, int]) -> Iterator[Figure]:
    spec = RunSpec.build(game=bench.game.name, method=_PAPERS_METHOD, settings=size, maps=bench.game.maps)
    case, seconds = f"{_PAPERS_METHOD}, {size['population']} trees", besides_games(spec)
    yield Figure(f"{case}: besides games", "library", 1e3 * fmean(seconds), "ms/generation")
    late = seconds[-len(seconds) // 5 :]
    yield Figure(f"{case}: the same, in the last fifth", "library", 1e3 * fmean(late), "ms/generation")
    yield Figure(f"{case}: storage", "library", 1e3 * _storage_seconds(bench, spec), "ms/generation")


def _whole_gp_run(bench: Workbench, size: dict[str, int]) -> Figure:
    """Under the rules of the game's paper, if it has one."""
    paper = bench.game.presets.get("paper")
    settings = {**(paper.settings if paper else {}), **size}
    spec = RunSpec.build(game=bench.game.name, method="gp", settings=settings, maps=bench.game.maps)
    started = time.perf_counter()
    run_in_terminal(start_run(bench.project, spec, user=local_user(), in_terminal=True), lambda _: None)
    return Figure(f"gp {_size(size)}, stored and tested", "library", time.perf_counter() - started, "s")


def _storage_seconds(bench: Workbench, spec: RunSpec) -> float:
    """The time between two stored generations that the second did not spend on itself."""
    marks: list[tuple[float, float]] = []
    run = start_run(bench.project, spec, user=local_user(), in_terminal=True)
    run_in_terminal(run, lambda row: marks.append((time.perf_counter(), row.seconds)))
    return fmean(now - before - own for (before, _), (now, own) in pairwise(marks))


def _reading(bench: Workbench, run: Run, size: str) -> Iterator[Figure]:
    packed = sum(map(len, run.generations.values_list("packed", flat=True)))
    yield Figure(f"run {size}: packed generations", "library", packed / 1e3, "kB")
    urls = {
        "run list": reverse("runs:list"),
        "run page": run.get_absolute_url(),
        "summaries": f"/api/runs/{run.pk}/generations/",
        "last generation": f"/api/runs/{run.pk}/generations/{run.generations_done}/",
        "rise and fall of subtrees": f"/api/runs/{run.pk}/subtrees/",
        "watch page": reverse("recordings:watch", args=[run.pk]),
    }
    for what, url in urls.items():
        yield bench.fetch(f"run {size}: {what}", url)


def _size(size: dict[str, int]) -> str:
    return " × ".join(map(str, size.values()))
