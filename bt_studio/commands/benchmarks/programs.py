"""A program's game: what default evolution makes of it, and how much of a run is not the program's games."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import psutil

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.programs.game import ProgramGame
from simulation.schema import Json

_SEED = 101
_RUNS: dict[str, Json] = {
    "briefly": {"generations": 2, "games": 4},
    "with the defaults": {},
    "with 2,000 games a tree": {"games": 2_000},
}


class _Spent(NamedTuple):
    """Processor seconds, which other work on the machine does not change."""

    studio: float
    program: float


def measure(bench: Workbench) -> Iterator[Figure]:
    if not isinstance(bench.game, ProgramGame):
        return
    brief, *whole_runs = _RUNS
    for name in bench.sizes(*whole_runs, quick=brief):
        case, settings = f"evolve {name}", _RUNS[name]
        best, baseline, whole = _run(bench.game.name, settings)
        # Games of one tick leave what the program spends on reading trees, on resets and on answering.
        harness = _run(bench.game.name, settings | {"tick_limit": 1})[2].program
        yield Figure(f"{case}: mean of unseen games", "library", best, "score")
        yield Figure(f"{case}: the baseline's", "library", baseline, "score")
        yield Figure(f"{case}: processor time", "library", sum(whole), "s")
        yield Figure(
            f"{case}: outside its games", "library", 100 * (whole.studio + harness) / sum(whole), "%"
        )


def _run(game: str, settings: Json) -> tuple[float, float, _Spent]:
    before = _spent()
    runner = Runner(RunSpec.build(game=game, seed=_SEED, settings=settings), threads=1)
    while not runner.finished:
        runner.step()
    held_out, after = runner.test(), _spent()
    assert held_out
    spent = _Spent(after.studio - before.studio, after.program - before.program)
    return held_out.best.mean, held_out.baseline.mean, spent


def _spent() -> _Spent:
    children = (each.cpu_times() for each in psutil.Process().children(recursive=True))
    return _Spent(time.process_time(), sum(each.user + each.system for each in children))
