"""Whole runs, what a generation costs besides its games, and reading a finished run."""

import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import fmean

from django.urls import reverse

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.services import local_user
from bt_studio.runs.models import Run, Status
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.draws import Draws
from evolution.methods import METHODS
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator

_PAPERS_METHOD = "ebt-hc"
_SMALL = {"population": 20, "generations": 5, "games": 10}
_PAPER = {"population": 100, "generations": 100, "games": 100}
_PAPER_GP = {"population": 32, "generations": 200, "games": 30}
_FEW_GAMES = _PAPER | {"games": 2}  # The overhead hardly depends on the number of games.
_POLL_SECONDS = 0.05


def measure(bench: Workbench) -> Iterator[Figure]:
    for method in METHODS:
        yield from _overhead(bench, method, bench.sizes(_SMALL, _FEW_GAMES)[-1])
    for size in bench.sizes(_SMALL, _PAPER_GP):
        yield _whole_gp_run(bench, size)
    settings = [part for name, value in _SMALL.items() for part in ("--set", f"{name}={value}")]
    options = (*bench.game_options, "--method", _PAPERS_METHOD, *settings)
    yield from bench.command(f"evolve {_size(_SMALL)}", "evolve", *options)
    with bench.worker() as is_alive:
        _run_by_api(bench, _SMALL | {"generations": 1}, is_alive)  # The worker's start is not timed.
        for size in bench.sizes(_SMALL, _PAPER):
            started = time.perf_counter()
            run = _run_by_api(bench, size, is_alive)
            yield Figure(f"run {_size(size)} on a worker", "API", time.perf_counter() - started, "s")
            yield from _reading(bench, run, _size(size))


def _overhead(bench: Workbench, method: str, size: dict[str, int]) -> Iterator[Figure]:
    """Mining and breeding, timed in the search itself, and storage, timed in the same run once recorded."""
    alike = bench.game.settings.model_dump(mode="json")  # Or `studio` would bring leaves of its own.
    spec = RunSpec.build(game=bench.game.name, method=method, settings=alike | size, maps=bench.game.maps)
    search = spec.new_search(bench.game)
    evaluator = Evaluator(bench.game)
    searching = [0.0] * spec.generations
    for index in range(spec.generations):
        draws, generation = Draws(spec.seed, index), None
        while generation is None:
            outcomes = evaluator.run(search.ask(draws))
            started = time.perf_counter()
            if generation := search.tell(draws, outcomes):
                generation.to_bytes()
                search.state()
            searching[index] += time.perf_counter() - started
    case = f"{method}, {size['population']} trees"
    yield Figure(f"{case}: mining, breeding and packing", "library", 1e3 * fmean(searching), "ms/generation")
    late = searching[-len(searching) // 5 :]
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


def _run_by_api(bench: Workbench, size: dict[str, int], is_alive: Callable[[], bool]) -> Run:
    data = {"project": bench.project.pk, "game": bench.game.name, "map_set": bench.map_set.pk}
    started = bench.post(
        "/api/runs/", data | {"method": _PAPERS_METHOD, "settings": size}, content_type="application/json"
    )
    runs = Run.objects.light().filter(pk=started.json()["id"])
    while runs.active().exists() and is_alive():
        time.sleep(_POLL_SECONDS)
    run = runs.get()
    if run.status != Status.FINISHED:
        raise RuntimeError(f"the run did not finish: {run.error or 'the worker ended'}")
    return run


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
