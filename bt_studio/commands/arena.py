"""`bt-studio arena`."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from bt_studio.arena.services import create_arena, find_player
from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.program_players import ProgramPlayers
from bt_studio.commands.terminal import aligned, progress, warm_up
from bt_studio.core.database import ensure_database
from bt_studio.projects.models import Project
from bt_studio.projects.services import local_project, local_user
from evolution.arena.playing import batches
from evolution.arena.spec import ArenaSpec, check_duel, check_player_count, entrant
from evolution.arena.standings import Standing, Tally, standings
from evolution.rivals import Rival
from evolution.rounding import percent, percent_range
from simulation.errors import InputError
from simulation.game import Game


def arena(options: chosen.Options) -> Report:
    numbers, game = chosen.numbers(options), chosen.game(options)
    check_duel(game)
    check_player_count(len(options["players"]))
    programs = ProgramPlayers(options["players"])
    game = programs.join(game)
    if programs and options["name"]:
        raise InputError("an arena with a program is not kept, so it takes no name", field="--name")
    ensure_database()
    project = local_project(options["project"])
    players = list(_players(project, game, options["players"], programs))
    spec = ArenaSpec.build(game, players, seeds=options["seeds"], seed=numbers.seed)
    warm_up(game.name)
    started, played, done = time.perf_counter(), [], 0
    with progress("Games", spec.games) as show:
        for batch in batches(spec, threads=numbers.threads, game=game):
            played.append(batch)
            show(done := done + len(batch), "")
    if programs:  # The studio shows an arena's games by playing them again, and it starts no program.
        table, seconds = standings(spec, np.concatenate(played)), time.perf_counter() - started
        ending = f"{spec.games:,} games in {seconds:.2f} s. An arena with a program is not kept."
        facts = {"games": spec.games, "ranking": table.model_dump(mode="json")["ranking"], "seconds": seconds}
        return Report(
            facts | programs.facts(), "\n".join([*ranking_tables(table.ranking), *programs.lines(), ending])
        )
    stored = create_arena(project, spec, local_user(), options["name"], played)
    seconds = time.perf_counter() - started
    page = f"/arena/{stored.pk}/"  # Reversing the URL would import every page, which takes a second.
    lines = [
        *ranking_tables([Standing.checked(row) for row in stored.ranking]),
        f"{spec.games:,} games in {seconds:.2f} s. Watch any of them in the studio, at {page}",
    ]
    data = {"arena": stored.pk, "page": page, "games": spec.games, "ranking": stored.ranking}
    return Report(data | {"seconds": seconds}, "\n".join(lines))


def _players(project: Project, game: Game, given: Sequence[str], programs: ProgramPlayers) -> Iterator[Rival]:
    stems = [Path(each).stem for each in given]
    for each, stem in zip(given, stems, strict=True):
        if each in programs:
            yield Rival(name=each)
        elif os.path.isfile(each) or stem != each:  # noqa: PTH113  (Path.is_file raises on a long name.)
            yield entrant(game, stem if stems.count(stem) == 1 else each[-255:], game.load_tree(each))
        else:
            yield find_player(project, game, each)


def ranking_tables(ranking: Sequence[Standing]) -> Iterator[str]:
    totals = [["", "Wins (95% interval)", "Won", "Drawn", "Lost", "Distinct"]]
    matrix = [["Wins against", *(row.name for row in ranking)]]
    for row in ranking:
        counts = row.total.wins, row.total.draws, row.total.losses, row.total.distinct
        totals.append([f"{row.rank:>2}. {row.name}", _rate(row.total), *(f"{each:,}" for each in counts)])
        matrix.append([row.name, *(_rate(cell) if cell else "-" for cell in row.against)])
    yield from (*aligned(totals), "", *aligned(matrix), "")
    if any(row.total.distinct < row.total.games for row in ranking):
        yield "Some games repeat others on the same map. Repeats count as results, but narrow no interval."


def _rate(tally: Tally) -> str:
    return f"{percent(tally.win_rate)}% ({percent_range(tally.interval, '-')})"
