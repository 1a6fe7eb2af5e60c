"""Ticks a second of the baseline tree, by opponent and by threads; in a duel, games a second by tree."""

import time
from collections.abc import Iterator
from functools import partial

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, once
from bt_studio.recordings.heat_api import MAX_GAMES
from bt_studio.recordings.storage import store_recording
from evolution.draws import unseen_seeds
from simulation.evaluation import Evaluator
from simulation.hosting.pool import available_cores
from simulation.trees import Tree

_TRIAL_GAMES = 50


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    seconds = bench.sizes(0.1, 1.5)[-1]
    for opponent in game.opponents:
        for threads in sorted({1, available_cores()}):
            games_a_second, ticks_a_second = _rates(bench, bench.baseline, opponent, threads, seconds)
            case = f"{game.baseline} against {opponent}, {threads} thread{'s' * (threads > 1)}"
            yield Figure(case, "library", ticks_a_second / 1e6, "million ticks/s")
            if threads == 1 and opponent == game.default_opponent:
                yield Figure(f"{case}: one game", "library", 1e3 / games_a_second, "ms")
    for name, tree in game.built_in_trees().items() if game.is_duel else ():
        games_a_second, _ = _rates(bench, tree, game.default_opponent, 1, seconds)
        yield Figure(
            f"{name} against {game.default_opponent}, 1 thread: games", "library", games_a_second, "games/s"
        )
    for games in bench.sizes(100, 1_000, 10_000):
        yield from _evaluating(bench, games)


def _evaluating(bench: Workbench, games: int) -> Iterator[Figure]:
    game, case = bench.game, f"evaluate {games:,} games"
    scenarios = game.scenarios(unseen_seeds(0, games))
    yield once(case, "library", partial(Evaluator(game).evaluate, bench.baseline, scenarios))
    yield from bench.command(case, "evaluate", game.baseline, *bench.game_options, "--games", games)
    if games <= MAX_GAMES:
        source = store_recording(bench.project, bench.recording(bench.baseline), "source")
        started = time.perf_counter()
        heat = bench.get(f"/api/heat/?recording={source.pk}&games={games}")  # It may stop early.
        yield Figure(
            f"a heat map of {heat.json()['games']:,} games", "API", time.perf_counter() - started, "s"
        )


def _rates(bench: Workbench, tree: Tree, opponent: str, threads: int, seconds: float) -> tuple[float, float]:
    """Games and ticks a second, over about `seconds`: a trial says how many games that takes."""

    def play(games: int) -> tuple[int, float]:
        scenarios = bench.game.scenarios(unseen_seeds(0, games), opponent)
        started = time.perf_counter()
        summary = Evaluator(bench.game, threads).evaluate(tree, scenarios)
        return summary.ticks, time.perf_counter() - started

    _, trial = play(_TRIAL_GAMES)
    games = max(round(_TRIAL_GAMES * seconds / trial), _TRIAL_GAMES)
    ticks, elapsed = play(games)
    return games / elapsed, ticks / elapsed
