"""What `studio` finds with its defaults: in three games that mislead it, and in Gymnasium's control tasks."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.hard_games import HARD_GAMES
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.variation.complexity import constants
from simulation.errors import GameError
from simulation.evaluation import Evaluator
from simulation.games import game_class
from simulation.games.given import give_game
from simulation.gym.policy import any_environment
from simulation.schema import Json
from simulation.trees import Tree

HARD_BUDGET = {"max_games": 5_000}
FIRST_SEED = 101
_TASKS = (
    "MountainCar-v0",
    "Acrobot-v1",
    "Pendulum-v1",
    "MountainCarContinuous-v0",
    "LunarLander-v3",
    "LunarLanderContinuous-v3",
    "FrozenLake-v1",
)
_TEST_GAMES = 500


class Found(NamedTuple):
    tree: Tree
    score: float
    baseline: float
    """The first built-in tree's score in the same unseen games."""


def measure(bench: Workbench) -> Iterator[Figure]:
    if not bench.is_first:
        return
    for world in HARD_GAMES:
        runs = [found(give_game(world), FIRST_SEED + n, HARD_BUDGET) for n in range(bench.sizes(1, 10)[-1])]
        yield from _figures(world.__name__, runs)
        ahead = sum(each.score > each.baseline for each in runs)
        yield Figure(f"{world.__name__}: ahead of the written tree", "library", ahead, "runs")
    with any_environment():
        for task in _TASKS[: bench.sizes(1, len(_TASKS))[-1]]:
            try:
                name, budget = game_class(f"gym:{task}").name, {"minutes": bench.sizes(0.1, 5)[-1]}
            except GameError:  # Gymnasium and Box2D are optional.
                continue
            runs = [found(name, FIRST_SEED + n, budget) for n in range(bench.sizes(1, 3)[-1])]
            yield from _figures(task, runs)


def found(game: str, seed: int, settings: Json) -> Found:
    runner = Runner(RunSpec.build(game=game, seed=seed, settings=settings))
    while not runner.finished:
        runner.step()
    unseen, evaluator = runner.game.scenarios(unseen_seeds(seed, _TEST_GAMES)), Evaluator(runner.game)
    trees = runner.best, runner.game.built_in_trees()[runner.game.baseline]
    return Found(runner.best, *(evaluator.evaluate(tree, unseen).mean for tree in trees))


def _figures(name: str, runs: list[Found]) -> Iterator[Figure]:
    yield Figure(f"{name}: median of {len(runs)}", "library", median(each.score for each in runs), "score")
    yield Figure(f"{name}: baseline", "library", median(each.baseline for each in runs), "score")
    yield Figure(f"{name}: largest tree", "library", max(each.tree.size for each in runs), "nodes")
    yield Figure(f"{name}: most constants", "library", max(constants(each.tree) for each in runs), "numbers")
