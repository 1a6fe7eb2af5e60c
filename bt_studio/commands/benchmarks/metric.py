"""The similarity of two timelines, up to the longest that is allowed."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from evolution.similarity import compare, warm_up
from evolution.similarity.timeline_csv import write_timeline


def measure(bench: Workbench) -> Iterator[Figure]:
    warm_up()
    game, random = bench.game, np.random.default_rng(0)
    for count in bench.sizes(1_000, 10_000):
        walk, other = random.normal(size=(2, count, len(game.features))).cumsum(axis=1).round(2)
        rivals = {
            "similar": walk + random.normal(size=walk.shape),
            "dissimilar": other,
            "opposite": other + 1e3,
        }
        case = f"{count:,} × {count:,} snapshots"
        for name, rival in rivals.items():
            yield timed(f"{case}, {name}", "library", partial(compare, walk, rival))
        texts = [write_timeline(game.features, each) for each in (walk, other)]
        files = [bench.file(f"timeline {n}.csv", text.encode()) for n, text in enumerate(texts)]
        yield from bench.command(f"{case}, dissimilar", "similarity", *files)
        if bench.tunable_tree:
            source = {"sources": [{"timeline": texts[0]}], "game": game.name, "map_set": bench.map_set.pk}
            run = bench.tuned(source | {"opponent": game.default_opponent})
            yield bench.fetch(f"{count:,} snapshots and a bot's game", f"/api/mimic/{run.pk}/comparison/")
