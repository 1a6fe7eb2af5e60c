"""Ticks a second of the baseline tree, by opponent and by threads."""

import time
from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.draws import unseen_seeds
from simulation.evaluation import Evaluator, available_cores

_TRIAL_GAMES = 50


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    seconds = bench.sizes(0.1, 1.5)[-1]
    for opponent in game.opponents:
        for threads in sorted({1, available_cores()}):
            rate = _ticks_a_second(bench, opponent, threads, seconds)
            case = f"{game.baseline} against {opponent}, {threads} thread{'s' * (threads > 1)}"
            yield Figure(case, "library", rate / 1e6, "million ticks/s")
    for games in bench.sizes(100, 20_000):
        arguments = "evaluate", game.baseline, *bench.game_options, "--games", games
        yield from bench.command(f"evaluate {games:,} games", *arguments)


def _ticks_a_second(bench: Workbench, opponent: str, threads: int, seconds: float) -> float:
    """Over about `seconds`: a trial says how many games that takes."""

    def play(games: int) -> tuple[int, float]:
        scenarios = bench.game.scenarios(unseen_seeds(0, games), opponent)
        started = time.perf_counter()
        summary = Evaluator(bench.game, threads).evaluate(bench.baseline, scenarios)
        return summary.ticks, time.perf_counter() - started

    _, trial = play(_TRIAL_GAMES)
    ticks, elapsed = play(max(round(_TRIAL_GAMES * seconds / trial), _TRIAL_GAMES))
    return ticks / elapsed
