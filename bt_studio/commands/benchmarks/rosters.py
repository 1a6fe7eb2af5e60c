"""How much of its usual map of personalities a game fills, and whether the bots keep their places.

Every cell counts as reachable, so the share filled of those that really are can only be higher.
"""

import time
from collections.abc import Iterator
from itertools import count

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from evolution.generation import Packed
from evolution.objectives.bot_map import BotMap, Cell, MapTest, cell_of
from evolution.rosters.personalities import Personalities
from evolution.rosters.spec import roster_spec
from evolution.runner import Runner
from simulation.game import Game

_SEEDS = (4_101, 4_102, 4_103)
_CPU_SECONDS = 30.0


def measure(bench: Workbench) -> Iterator[Figure]:
    (seconds,) = bench.sizes(_CPU_SECONDS, quick=0.1)
    for seed in bench.sizes(*_SEEDS):
        yield from _filled(bench.game, seed, seconds)
    yield _by_chance(bench.game, seconds)


def _runner(game: Game, seed: int) -> Runner:
    return Runner(roster_spec(game=game.name, seed=seed, maps=game.maps), threads=1)


def _filled(game: Game, seed: int, seconds: float) -> Iterator[Figure]:
    runner, started, case = _runner(game, seed), time.process_time(), f"seed {seed}"
    generation = runner.step()
    while time.process_time() - started < seconds:
        generation = runner.step()
    yield Figure(
        f"{case}: {runner.generations_done} generations", "library", time.process_time() - started, "CPU s"
    )
    test = runner.report()
    assert isinstance(test, MapTest)
    bots = Personalities(Packed(generation.to_bytes()), test).bots
    staying = sum(bool(each.stays) for each in bots)
    yield Figure(f"{case}: filled", "library", len(bots), "of 64 cells")
    yield Figure(
        f"{case}: in or beside their cell", "library", 100 * staying / len(bots), "% on unseen games"
    )


def _by_chance(game: Game, seconds: float) -> Figure:
    """First generations alone, which have only the built-in trees and random ones."""
    cells: set[Cell] = set()
    started, seeds = time.process_time(), count()
    while not cells or time.process_time() - started < seconds:
        bot_map = BotMap.checked(_runner(game, next(seeds)).step().details)
        cells |= {cell_of(bot_map.axes, each.values) for each in bot_map.bots}
    return Figure("random trees for as long: filled", "library", len(cells), "of 64 cells")
