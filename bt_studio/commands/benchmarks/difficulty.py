"""How near a run comes to the win rate that it is asked for, and whether a ladder keeps its order."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.self_play import SEEDS, run_for
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec, entrant
from evolution.arena.standings import standings
from evolution.draws import unseen_seeds
from evolution.objectives.difficulty.records import Ladder
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.trees import parse_text

_CPU_SECONDS = 120.0
_TEST_GAMES = 2_000
_LEVELS = 5


def measure(bench: Workbench) -> Iterator[Figure]:
    if not bench.game.is_duel:
        return
    (seconds,) = bench.sizes(_CPU_SECONDS, quick=0.1)
    for seed in bench.sizes(*SEEDS):
        for target in bench.sizes(0.5, 0.25, 0.75):
            yield win_rate(bench.game, target, seed, seconds)
        yield from ladder_order(bench.game, seed, seconds)


def win_rate(game: Game, target: float, seed: int, seconds: float) -> Figure:
    runner = run_for(seconds, game, None, seed, target_win_rate=target)
    tested = Evaluator(runner.spec.load_test_game(), 1)
    wins = tested.evaluate(runner.best, tested.game.scenarios(unseen_seeds(seed, _TEST_GAMES))).wins or 0
    return Figure(f"asked for {target:.0%}, seed {seed}", "library", 100 * wins / _TEST_GAMES, "% won")


def ladder_order(game: Game, seed: int, seconds: float) -> Iterator[Figure]:
    runner, case = run_for(seconds, game, None, seed, ladder=_LEVELS), f"a ladder, seed {seed}"
    ladder, tested = runner.report(), runner.spec.load_test_game()
    assert isinstance(ladder, Ladder)
    for each in ladder.levels:
        yield Figure(f"{case}: asked for {each.target:.0%}", "library", 100 * each.reached, "% won")
    yield Figure(f"{case}: the easiest's actions", "library", ladder.levels[0].activity, "of the baseline's")
    players = [entrant(tested, str(each.number), parse_text(each.tree)) for each in ladder.levels]
    arena = ArenaSpec.build(tested, players, seed=seed)
    ranking = standings(arena, np.concatenate(list(batches(arena, threads=1)))).ranking
    kept = sum(higher.player > lower.player for higher, lower in pairwise(ranking))
    yield Figure(f"{case}: in order in the arena", "library", kept, f"of {_LEVELS - 1} neighbours")
