"""The metric on long timelines, and beside the paper's algorithm on pairs from a real tuning run."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import applies_to
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from evolution.runner import Runner
from evolution.similarity import compare
from evolution.similarity.cubic import cubic_similarity
from evolution.studies.presets.mimicry import gameplay
from evolution.tuning.mimicry import game_of, mimic_spec, rematch

_SNAPSHOTS = 1_800


def measure(bench: Workbench) -> Iterator[Figure]:
    if not applies_to(bench.game):
        return
    random = np.random.default_rng(0)
    walk, other = random.normal(size=(2, _SNAPSHOTS, 10)).cumsum(axis=1)
    pairs = {
        "similar": (walk, walk + random.normal(size=walk.shape)),
        "dissimilar": (walk, other),
        "opposite": (walk, other + 1_000),
    }
    for name, pair in pairs.items():
        yield timed(f"{_SNAPSHOTS:,} × {_SNAPSHOTS:,} snapshots, {name}", "library", partial(compare, *pair))
    cubic_similarity([[0]], [[1]])
    for player in ("t_a", "rush"):
        yield from _from_a_run(bench, player)


def _from_a_run(bench: Workbench, player: str) -> Iterator[Figure]:
    """One vector that was tried in each of some generations, good or bad."""
    context = [gameplay(bench.game, player, 0)]
    runner = Runner(mimic_spec(game_of(context), context, settings={"population": 24}))
    generations = [runner.step() for _ in range(bench.sizes(2, 16)[-1])][1::2]
    games = [rematch(runner.spec, each.individuals[-1].tree, 0) for each in generations]
    ours, cubic = (
        np.array([_seconds(partial(metric, each.context, each.evaluated)) for each in games])
        for metric in (compare, cubic_similarity)
    )
    case = f"{len(games)} pairs from mimicking {player}"
    yield Figure(case, "library", 1e3 * ours.mean(), "ms")
    yield Figure(f"{case}: the cubic algorithm", "library", 1e3 * cubic.mean(), "ms")
    yield Figure(f"{case}: the least gain on one", "library", (cubic / ours).min(), "times")


def _seconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    work()
    return time.thread_time() - started
