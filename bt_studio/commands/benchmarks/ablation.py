"""What each part of `studio` is worth, on small budgets of games."""

from collections.abc import Iterator
from unittest.mock import patch

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from evolution.runner import Runner
from evolution.searches.studio import search
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator

_TRIALS = {
    "pacman": (("paper", 12_000, 20),),
    "planetwars": (("extended", 4_000, 20),),
}
"""For each game: a vocabulary, the games that a run may play, and the number of runs."""
_VARIANTS: dict[str, dict[str, object]] = {
    "studio": {"_CAUTION": search._CAUTION},
    "without racing": {"_MOST_HEATS": 1},
    "without removing dead branches": {"simplify": lambda game, tree: tree},
    "with one survivor": {"_MOST_SURVIVORS": 1},
    "without caution": {"_CAUTION": 0},
}
"""What each replaces in the search's module."""
_FIRST_SEED = 101
_TEST_GAMES = 200


def measure(bench: Workbench) -> Iterator[Figure]:
    for vocabulary, budget, runs in _TRIALS.get(bench.game.name, ()):
        specs = [
            RunSpec.build(
                game=bench.game.name,
                maps=bench.game.maps,
                seed=seed,
                settings={"vocabulary": vocabulary, "max_games": budget},
            )
            for seed in range(_FIRST_SEED, _FIRST_SEED + bench.sizes(2, runs)[-1])
        ]
        for name, parts in _VARIANTS.items():
            with patch.multiple(search, **parts):  # type: ignore[call-overload]
                scores, sizes = np.transpose(list(map(_result, specs)))
            case = f"{vocabulary}, {budget:,} games, {name}"
            yield Figure(f"{case}: mean of {len(specs)}", "library", scores.mean(), "score")
            yield Figure(f"{case}: its error", "library", scores.std(ddof=1) / len(specs) ** 0.5, "score")
            yield Figure(f"{case}: size", "library", sizes.mean(), "nodes")


def _result(spec: RunSpec) -> tuple[float, int]:
    """The best tree's held-out score and size."""
    runner = Runner(spec, threads=1)
    while not runner.finished:
        runner.step()
    unseen = runner.game.scenarios(unseen_seeds(spec.seed, _TEST_GAMES))
    return Evaluator(runner.game, threads=1).evaluate(runner.best, unseen).mean, runner.best.size
