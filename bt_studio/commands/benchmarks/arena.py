"""A round robin of every built-in opponent, and its pages."""

import time
from collections.abc import Iterator

from bt_studio.arena.services import create_arena
from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.services import local_user
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    if not game.is_duel:
        return
    everyone = list(dict.fromkeys([game.baseline, *game.opponents]))
    for players in bench.sizes(everyone[:2], everyone):
        spec = ArenaSpec.build(game, players)
        case, started = f"{len(players)} players, {spec.games:,} games", time.perf_counter()
        played = list(batches(spec))
        yield Figure(case, "library", spec.games / (time.perf_counter() - started), "games/s")
        yield from bench.command(case, "arena", *players, *bench.game_options)
        page = create_arena(bench.project, spec, local_user(), played=played).get_absolute_url()
        yield bench.fetch(f"{case}: ranking and matrix", page)
        yield bench.fetch(f"{case}: a cell's games", f"{page}games/?player=1&opponent=2")
        yield bench.fetch(f"{case}: play one again", f"/api{page}games/1/download/")
