"""A run of self-play beside one against the usual opponent: its worst case, and its counter-bot's wins."""

import time
from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from evolution.objectives.weakness import Counter
from evolution.runner import Runner
from evolution.spec import WEAKNESS_GAMES, RunSpec, weakness_spec
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.schema import Json

SEEDS = (5_201, 5_202, 5_203)
_CPU_SECONDS = 360.0
_GAMES_A_PLAYER = 300


def measure(bench: Workbench) -> Iterator[Figure]:
    if not bench.game.is_duel:
        return
    (seconds,), (games,) = bench.sizes(_CPU_SECONDS, quick=0.1), bench.sizes(WEAKNESS_GAMES, quick=100)
    for seed in bench.sizes(*SEEDS):
        for opponent in ("self", bench.game.default_opponent):
            yield from robustness(bench.game, opponent, seed, seconds, games)


def run_for(seconds: float, game: Game, opponent: str | None, seed: int, **settings: Json) -> Runner:
    """By the processor's time, so that a busy machine changes little."""
    settings |= {"max_games": 10**9}
    spec = RunSpec.build(game=game.name, opponent=opponent, seed=seed, settings=settings, maps=game.maps)
    runner, started = Runner(spec, threads=1), time.process_time()
    runner.step()
    while time.process_time() - started < seconds and not runner.finished:
        runner.step()
    return runner


def robustness(game: Game, opponent: str, seed: int, seconds: float, counter_games: int) -> Iterator[Figure]:
    runner, case = run_for(seconds, game, opponent, seed), f"against {opponent}, seed {seed}"
    tested = Evaluator(runner.spec.load_test_game(), 1)
    seeds = unseen_seeds(seed, _GAMES_A_PLAYER)
    wins = {
        name: tested.evaluate(runner.best, tested.game.scenarios(seeds, name)).wins or 0
        for name in game.opponents
    }
    worst = min(wins, key=wins.__getitem__)
    yield Figure(f"{case}: worst case ({worst})", "library", 100 * wins[worst] / len(seeds), "% won")
    counter = Runner(
        weakness_spec(game, runner.best, "it", seed + 1, {"max_games": counter_games}), threads=1
    )
    while not counter.finished:
        counter.step()
    found = counter.report()
    assert isinstance(found, Counter)
    yield Figure(f"{case}: its counter-bot", "library", 100 * found.wins / found.games, "% won")
