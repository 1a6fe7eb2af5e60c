"""Games of the kit: their speed, and what default evolution makes of them.

With `--game`, it measures that game of the kit. Otherwise it takes the two classic environments, once.
"""

import os
import time
from collections.abc import Iterator
from importlib.util import find_spec

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from evolution.draws import unseen_seeds
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.games import built_in_games, load_game
from simulation.gym.policy import any_environment
from simulation.hosting.pool import end_hosts
from simulation.kit.game import KitGame
from simulation.recorder import CHUNK_TICKS
from simulation.replay import Replay, record
from simulation.trees import Tree

_CLASSICS = ("gym:CartPole-v1", "gym:Acrobot-v1")
_FIRST_SEED = 101
_TIMED_GAMES = 100


def measure(bench: Workbench) -> Iterator[Figure]:
    names: tuple[str, ...] = (bench.game.name,) if isinstance(bench.game, KitGame) else ()
    if bench.game.name == built_in_games()[0] and find_spec("gymnasium"):
        names = _CLASSICS
    with any_environment():
        for game in map(load_game, names):
            for seed in range(_FIRST_SEED, _FIRST_SEED + bench.sizes(1, 3)[-1]):
                best, figures = _evolved(game, seed)
                yield from figures
            yield from _speeds(game, best)


def _evolved(game: Game, seed: int) -> tuple[Tree, list[Figure]]:
    """Starting the hosts and scoring the result are part of the time."""
    started, spent = time.perf_counter(), _processor_seconds()
    runner = Runner(RunSpec.build(game=game.name, seed=seed))
    while not runner.finished:
        runner.step()
    held_out, case = runner.test(), f"evolve {game.title}, seed {seed}"
    assert held_out
    return runner.best, [
        Figure(
            f"{case}: mean of {held_out.best.games:,} unseen games", "library", held_out.best.mean, "score"
        ),
        Figure(f"{case}: size", "library", runner.best.size, "nodes"),
        Figure(case, "library", time.perf_counter() - started, "s"),
        Figure(f"{case}: processor time", "library", _processor_seconds() - spent, "s"),
    ]


def _speeds(game: Game, tree: Tree) -> Iterator[Figure]:
    replay = Replay(record(game, tree, game.scenarios([_FIRST_SEED])))
    yield timed(f"{game.title}: a replay's first chunk", "library", lambda: replay.frames(0, CHUNK_TICKS))
    started = time.perf_counter()
    ticks = Evaluator(game, 1).evaluate(tree, game.scenarios(unseen_seeds(0, _TIMED_GAMES))).ticks
    rate = ticks / (time.perf_counter() - started)
    yield Figure(f"{game.title}: 1 process", "library", rate / 1e3, "thousand ticks/s")


def _processor_seconds() -> float:
    """A host's time counts only once it has ended."""
    end_hosts()
    return sum(os.times()[:4])
