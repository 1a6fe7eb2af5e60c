"""Simplifying trees, and analysing the baseline."""

import time
from collections.abc import Iterator
from functools import partial

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.editing import rules
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.insights.services import DEFAULT_SECONDS
from evolution.insights import simplify
from simulation.trees import to_text


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    for size in bench.sizes(40, 1_000, 4_000):
        tree = rules(game, size)
        yield timed(f"simplify {tree.size:,} nodes", "library", partial(simplify, game, tree))
    seconds = bench.sizes(1, DEFAULT_SECONDS)[-1]
    asked = {
        "project": bench.project.pk,
        "game": game.name,
        "tree": to_text(bench.baseline),
        "map_set": bench.map_set.pk,
        "seconds": seconds,
    }
    baseline = {name: asked[name] for name in ("game", "tree")}
    yield bench.send("simplify the baseline", "/api/insights/simplify/", baseline)
    for analysis in ("branches", "front"):
        ask = partial(bench.post_json, f"/api/insights/{analysis}/", asked)
        started = time.perf_counter()
        games = ask().json()["games"]
        yield Figure(f"{analysis}, given {seconds} s", "API", time.perf_counter() - started, "s")
        yield Figure(f"{analysis}, given {seconds} s: for each tree", "API", games, "games")
        yield timed(f"{analysis}, asked again", "API", ask)
