"""What each part of `studio` is worth, on small budgets of games."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.studio_variants import VARIANTS, Variant
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import Draws, unseen_seeds
from evolution.generation import Generation
from evolution.search import Start
from evolution.searches.studio.settings import StudioSettings
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator

_TRIALS = {
    "pacman": (("paper", 12_000, 20),),
    "planetwars": (("extended", 4_000, 20),),
}
"""For each game: a vocabulary, the games that a run may play, and the number of runs."""
_FIRST_SEED = 101
_TEST_GAMES = 200


def measure(bench: Workbench) -> Iterator[Figure]:
    for vocabulary, budget, runs in _TRIALS.get(bench.game.name, ()):
        specs = [
            RunSpec.build(
                game=bench.game.name, maps=bench.game.maps, seed=seed, settings={"vocabulary": vocabulary}
            )
            for seed in range(_FIRST_SEED, _FIRST_SEED + bench.sizes(2, runs)[-1])
        ]
        for name, variant in VARIANTS.items():
            scores, sizes = np.transpose([_result(variant, spec, budget) for spec in specs])
            case = f"{vocabulary}, {budget:,} games, {name}"
            yield Figure(f"{case}: mean of {len(specs)}", "library", scores.mean(), "score")
            yield Figure(f"{case}: its error", "library", scores.std(ddof=1) / len(specs) ** 0.5, "score")
            yield Figure(f"{case}: size", "library", sizes.mean(), "nodes")


def _result(variant: type[Variant], spec: RunSpec, budget: int) -> tuple[float, int]:
    """The best tree's held-out score and size. Every game asked for counts, played or looked up."""
    game = spec.load_game()
    search = variant(spec.load_objective(game), StudioSettings.checked(spec.method_settings), Start())
    evaluator = Evaluator(game, threads=1)
    generations = (_generation(search, evaluator, Draws(spec.seed, index), budget) for index in count())
    generation = next(each for each in generations if search.spent >= 1)
    best = generation.best.tree
    return evaluator.evaluate(best, game.scenarios(unseen_seeds(spec.seed, _TEST_GAMES))).mean, best.size


def _generation(search: Variant, evaluator: Evaluator, draws: Draws, budget: int) -> Generation:
    generation = None
    while generation is None:
        jobs = search.ask(draws)
        search.spent += sum(len(job.scenarios) for job in jobs) / budget
        generation = search.tell(draws, evaluator.run(jobs))
    return generation
