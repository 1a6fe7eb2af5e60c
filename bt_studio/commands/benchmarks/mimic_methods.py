"""The tuners side by side, each finding random hidden parameters of T_A."""

from collections.abc import Iterator
from statistics import fmean

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.mimicking import applies_to, tuned, with_hidden_parameters
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.studies.presets.mimicry import gameplay

_RIVALS = (("cma", "tolerant"), ("memetic", "strict"), ("memetic", "tolerant"), ("cma", "strict"))


def measure(bench: Workbench) -> Iterator[Figure]:
    if not applies_to(bench.game):
        return
    tree = bench.game.load_tree("t_a")
    contexts = [
        [gameplay(bench.game, with_hidden_parameters(tree, seed), seed)]
        for seed in range(bench.sizes(2, 10)[-1])
    ]
    for method, mode in _RIVALS:
        runs = [
            tuned(context, tree=tree, method=method, seed=seed, settings={"atl_opponent": mode})
            for seed, context in enumerate(contexts)
        ]
        case, similarities = f"{method}, {mode}", [each.similarity for each in runs]
        yield Figure(f"{case}: mean of {len(runs)} runs", "library", fmean(similarities), "similarity")
        yield Figure(f"{case}: worst run", "library", min(similarities), "similarity")
        yield Figure(f"{case}: untuned", "library", fmean(each.untuned for each in runs), "similarity")
        yield Figure(f"{case}: games", "library", fmean(each.games for each in runs), "a run")
        yield Figure(f"{case}: time", "library", fmean(each.seconds for each in runs), "s a run")
