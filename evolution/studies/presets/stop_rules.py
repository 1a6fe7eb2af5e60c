"""Fernández-Ares et al. (2015): one run follows every stop rule at once."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np

from evolution.draws import unseen_seeds
from evolution.generation import Generation, Individual
from evolution.spec import RunSpec
from evolution.stopping.rules import RULES, Standing
from evolution.studies.design import Cell, Design
from evolution.studies.experiment import Preset, Size
from evolution.studies.measures import Results
from evolution.studies.presets.stop_rules_report import VALUES, label, stop_rules_report
from evolution.studies.report import Report
from simulation.evaluation import Evaluator, Job
from simulation.files import MapFile
from simulation.game import Opponent, Outcomes
from simulation.games import load_game
from simulation.schema import Json
from simulation.trees import Tree

# The authors' maps, with 78, 79 and 75 in place of 81, 88 and 90.
_TRAINING_MAPS = "76,69,7,11,26,64,22,6,3,28,16,44,23,1,19,39,71,42,79,8,52,66,18,55,50,78,49,80,77,75"
_TEST_MAPS = 80
_RIVALS = ("genebot", "expgenebot")
_RETESTS = 4


class StopRules(Preset):
    name = "stop-rules"
    title = "Stop rules"
    help = "When should the evolution of a Planet Wars bot stop? Fernández-Ares et al. (2015)."
    caveat = (
        "The paper’s table of scores and generations was not available, so only its completion rates and "
        "findings are beside ours. It used the contest’s maps."
    )
    game = "planetwars"
    opponent = "expgenebot"
    sizes = {
        "quick": Size("4 runs of 50 generations", {"trials": 4, "generations": 50}, seconds=10),
        "paper": Size(
            "36 runs of up to 500 generations",
            # As in the paper, a run ends once the strictest value of every rule has been met.
            {"trials": 36, "generations": 500, "stop_when": "all"}
            | {rule.setting: VALUES[rule.code][-1] for rule in RULES},
            seconds=100,
        ),
    }

    def cells(self, settings: Mapping[str, Json], chosen: Mapping[str, str]) -> list[Cell]:
        papers = {
            "vocabulary": "paper",
            "fitness": "paper",
            "turn_limit": 1000,
            "population": 32,
            "games": 30,
        }
        return [Cell(row="", column="gp", method="gp", settings={**papers, "sides": 1, **settings})]

    def report(self, design: Design, results: Sequence[Results]) -> Report:
        (only,), papers = results, self.sizes["paper"].settings
        is_whole = (
            len(only.trials) >= papers["trials"]
            and only.cell.settings["generations"] >= papers["generations"]
        )
        return stop_rules_report(only, _other_rival(design), is_whole)

    def training_range(self, maps: Sequence[MapFile]) -> str | None:
        return _TRAINING_MAPS if len(maps) >= _TEST_MAPS else None

    def measure(
        self, design: Design, spec: RunSpec, generations: Iterable[Generation], threads: int | None
    ) -> Json:
        """For each rule and value that was met: when, and how good the best tree then was."""
        stops = _stops(generations)
        trained = Evaluator(spec.load_game(), threads)
        tested = Evaluator(load_game(design.game, spec.game_settings, design.maps[:_TEST_MAPS]), threads)
        games, trainer, other = spec.method_settings["games"], spec.rivals[0].load(), _other_rival(design)

        def judged(generation: int, best: Individual) -> dict[str, float]:
            again = _play(trained, best.tree, trainer, spec.seed, games * _RETESTS)
            wins = _play(tested, best.tree, other, spec.seed, tested.game.map_choices())["win"] > 0
            return {
                "generations": generation,
                "score": best.fitness,
                "fresh": fmean(map(trained.game.fitness, np.split(again, _RETESTS))),
                "wins": 100 * float(wins.mean()),
            }

        by_generation = {
            generation: judged(generation, best) for generation, best in dict(stops.values()).items()
        }
        return {stop: by_generation[generation] for stop, (generation, _) in stops.items()}


def _other_rival(design: Design) -> str:
    return next(each for each in _RIVALS if each != design.opponent)


def _stops(generations: Iterable[Generation]) -> dict[str, tuple[int, Individual]]:
    standing = Standing()
    stops: dict[str, tuple[int, Individual]] = {}
    for generation in generations:
        best = generation.best
        standing = standing.after(best.fitness, [each.age for each in generation.individuals])
        for rule in RULES:
            for value in VALUES[rule.code]:
                if rule.fires(standing, value):
                    stops.setdefault(label(rule.code, value), (standing.generations, best))
    return stops


def _play(evaluator: Evaluator, tree: Tree, opponent: Opponent, seed: int, games: int) -> Outcomes:
    """As player 1, on each map in turn, with seeds that selection never saw."""
    scenarios = evaluator.game.scenarios(unseen_seeds(seed, games), opponent)
    scenarios.games["side"] = 1
    scenarios.games["map"] = np.arange(games) % evaluator.game.map_choices()
    return evaluator.run([Job(tree, scenarios)])[0]
