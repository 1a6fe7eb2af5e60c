"""One worker against two, of one thread each, and the overheads that decide where scaling ends."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from bt_studio.cluster.models import Activity, Worker
from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import applies_to
from bt_studio.commands.benchmarks.overheads import overheads
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.runs.models import Generation, Run, Status
from bt_studio.runs.services import cancel, start_run
from bt_studio.studies.services import start_study
from evolution.spec import RunSpec
from evolution.studies.catalogue import experiment
from evolution.studies.experiment import Order
from evolution.studies.presets.mimicry import gameplay
from evolution.tuning.mimicry import mimic_spec
from simulation.schema import Json

_HEAVY = {"ebt-hc": {"population": 100, "games": 100}, "studio": {"population": 48, "games": 32}}
_TRIAL = {"population": 50, "games": 50}
_GAMEPLAYS = 8
_POLL_SECONDS = 0.1

SpecMaker = Callable[[dict[str, Json]], RunSpec]
"""From the settings that say how long the run is."""


class Timed(NamedTuple):
    seconds: float
    results: list[Json]


class Case(NamedTuple):
    name: str
    with_one_worker: Timed
    again: Callable[[], Timed]


def measure(bench: Workbench) -> Iterator[Figure]:
    run_seconds, trial_seconds, trials = bench.sizes((1, 0.3, 2), (8, 1.5, 12))[-1]
    with ExitStack() as workers:
        _add_worker(bench, workers)
        cases = [_heavy_run(bench, *kind, run_seconds) for kind in _heavy_kinds(bench)]
        cases.append(_study(bench, trial_seconds, trials))
        _add_worker(bench, workers)
        for case in cases:
            one, two = case.with_one_worker, case.again()
            if one.results != two.results:
                raise RuntimeError(f"{case.name}: two workers gave other results than one")
            yield Figure(f"{case.name}: one worker", "library", one.seconds, "s")
            yield Figure(f"{case.name}: two, same results", "library", two.seconds, "s")
            yield Figure(f"{case.name}: speed-up", "library", one.seconds / two.seconds, "times")
    for method, size in _HEAVY.items():
        yield from overheads(bench, _spec(bench, method, size, {}), run_seconds / 5)


def _add_worker(bench: Workbench, workers: ExitStack) -> None:
    """Small runs go on until every worker has played, so that none loads the game while it is timed."""
    count = Worker.count_alive() + 1
    is_alive = workers.enter_context(bench.worker("--threads", "1"))
    _wait_until(lambda: Worker.count_alive() == count or not is_alive())
    if not is_alive():
        raise RuntimeError("a worker did not start")
    small = _spec(bench, "ebt-hc", _TRIAL, {"generations": 1_000})
    runs = [start_run(bench.project, small) for _ in range(count)]
    _wait_until(lambda: Worker.alive().filter(games_per_second__gt=0).count() == count)
    for run in runs:
        cancel(run)
    _wait_until(lambda: not Worker.alive().exclude(task=Activity.IDLE).exists())


def _heavy_kinds(bench: Workbench) -> Iterator[tuple[str, SpecMaker]]:
    for method, size in _HEAVY.items():
        yield f"{method}, {size['population']} × {size['games']}", partial(_spec, bench, method, size)
    if applies_to(bench.game):
        gameplays = [gameplay(bench.game, "rush", seed) for seed in range(_GAMEPLAYS)]
        name = f"mimicking {_GAMEPLAYS} gameplays"
        yield name, lambda length: mimic_spec(bench.game, gameplays, settings=length)


def _heavy_run(bench: Workbench, name: str, spec_for: SpecMaker, seconds: float) -> Case:
    """One worker plays for a time, which sets the number of generations for two."""
    first = _run(bench, spec_for(_lasting(seconds)))
    generations = len(first.results[0]["generations"])
    again = partial(_run, bench, spec_for({"generations": generations}))
    return Case(f"{name}, {generations} generations", first, again)


def _study(bench: Workbench, seconds: float, trials: int) -> Case:
    generations = len(
        _run(bench, _spec(bench, "ebt-hc", _TRIAL, _lasting(seconds))).results[0]["generations"]
    )
    settings = _TRIAL | {"generations": generations, "trials": trials}
    game = bench.game
    order = Order(game=game.name, maps=game.maps, methods=("ebt-hc",), settings=settings)
    design = experiment("grid").design(order)

    def timed() -> Timed:
        started = time.perf_counter()
        study = start_study(bench.project, design)
        _wait_until(lambda: not study.trials.pending().exists())
        seconds = time.perf_counter() - started
        return Timed(seconds, [_results(Run.objects.get(trial=trial)) for trial in study.trials.all()])

    return Case(f"study of {trials} runs", timed(), timed)


def _lasting(seconds: float) -> dict[str, Json]:
    return {"generations": 1_000, "minutes": seconds / 60}


def _spec(bench: Workbench, method: str, size: dict[str, int], length: dict[str, Json]) -> RunSpec:
    settings = size | length
    return RunSpec.build(game=bench.game.name, method=method, settings=settings, maps=bench.game.maps)


def _run(bench: Workbench, spec: RunSpec) -> Timed:
    run = start_run(bench.project, spec)
    _wait_for(run)
    assert run.ended_at
    return Timed((run.ended_at - run.created_at).total_seconds(), [_results(run)])


def _wait_for(run: Run) -> None:
    _wait_until(lambda: not Run.objects.active().filter(pk=run.pk).exists())
    run.refresh_from_db()


def _results(run: Run) -> Json:
    if run.status != Status.FINISHED:
        raise RuntimeError(f"a run failed: {run.error}")
    generations = list(map(Generation.unpack, run.generations.all()))
    return {"generations": generations, "held_out": run.held_out, "tuning": run.tuning}


def _wait_until(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(_POLL_SECONDS)
