"""The mimicry paper's experiment (its Figure 5), and its landscape (Figure 3)."""

from collections.abc import Iterator
from statistics import fmean, stdev

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import applies_to, gameplay, tuned
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.tuning.landscape import landscape
from evolution.tuning.mimicry import game_of, mimic_spec

_FIRST_SEED = 100
# The paper does not say how Player 2 was limited. Later phases can make up for a short first one, but
# nothing can for a long one, so both are tried.
_PLAYERS = {
    "Player 1 (T_A)": ("t_a", {}),
    "Player 2 (T_A, length_1 at most 1000)": ("t_a", {"length_1": "0..1000"}),
    "Player 2 (T_A, length_1 at least 4000)": ("t_a", {"length_1": "4000..5000"}),
    "Player 3 (T_B)": ("t_b", {}),
}


def measure(bench: Workbench) -> Iterator[Figure]:
    if not applies_to(bench.game):
        return
    trees = bench.game.built_in_trees()
    # Under a strict opponent, one brittle action of one recording can decide every run. So each run has a
    # recording of its own, which all the players share.
    seeds = range(_FIRST_SEED, _FIRST_SEED + bench.sizes(2, 10)[-1])
    contexts = {seed: [gameplay(bench.game, trees["t_a"], seed)] for seed in seeds}
    for player, (name, limits) in _PLAYERS.items():
        runs = [
            tuned(context, tree=trees[name], method="memetic", limits=limits, seed=seed)
            for seed, context in contexts.items()
        ]
        similarities = [each.similarity for each in runs]
        yield Figure(f"{player}: mean of {len(runs)} runs", "library", fmean(similarities), "similarity")
        yield Figure(f"{player}: standard deviation", "library", stdev(similarities), "similarity")
        yield Figure(f"{player}: longest run", "library", max(each.seconds for each in runs), "s")

    context = contexts[_FIRST_SEED]
    spec = mimic_spec(game_of(context), context, tree=trees["t_a"], method="memetic")
    xs, ys, fitness = landscape(spec, bench.game.vocabulary.check(trees["t_a"]), "length_3", "length_1")
    grid = np.array(fitness)
    rows, columns = (grid == grid.max()).nonzero()
    yield Figure("landscape: peak", "library", grid.max(), "similarity")
    yield Figure("landscape: points that reach it", "library", len(rows), f"of {grid.size}")
    yield Figure("landscape: their mean length_1", "library", fmean(float(ys[n]) for n in rows), "rounds")
    yield Figure("landscape: their mean length_3", "library", fmean(float(xs[n]) for n in columns), "rounds")
