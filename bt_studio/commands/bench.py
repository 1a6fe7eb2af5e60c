"""`bt-studio bench`. Django is bound to the user's home by now, so the measuring is another process's."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management.base import CommandError

from bt_studio.cluster.throwaway import are_installed, isolated, throwaway_servers
from bt_studio.commands import benchmarks, chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import progress
from simulation.errors import known_name
from simulation.games import game_names, load_game
from simulation.games.plugins import GAME_FILES
from simulation.hosting.pool import available_cores
from simulation.programs import named
from simulation.schema import Json

_ON_TEAM_SERVERS = {"scaling", "sockets"}
"""Areas that start a PostgreSQL and a Redis of their own, where those are installed."""


def bench(options: chosen.Options) -> Report:
    asked = (
        known_name("benchmark", each, benchmarks.AREAS + benchmarks.EXPERIMENTS) for each in options["names"]
    )
    areas = list(dict.fromkeys(asked) or benchmarks.AREAS)
    maps = chosen.maps(options)
    games = [
        load_game(name, maps=maps).name for name in ([options["game"]] if options["game"] else game_names())
    ]
    if options["people"] and not ("people" in areas and Path(options["people"]).is_dir()):
        raise CommandError("--people takes a folder, and is for the benchmark people")
    order = {"areas": areas, "games": games, **{name: options[name] for name in ("maps", "quick", "people")}}
    on_postgres = set(areas) <= _ON_TEAM_SERVERS and are_installed()
    figures = []
    with progress("Benchmarks", len(areas) * len(games)) as show:
        for figure in _measured(order, on_postgres):
            figures.append(figure)
            show(games.index(figure["game"]) * len(areas) + areas.index(figure["area"]), figure["case"])
    if not figures:
        raise CommandError(f"{', '.join(areas)} does not apply to {', '.join(games)}")
    database = "PostgreSQL" if on_postgres else "SQLite"
    lines = [f"On {available_cores()} cores, with {database}.", *_table(figures)]
    return Report({"cores": available_cores(), "database": database, "figures": figures}, "\n".join(lines))


def _measured(order: Json, on_postgres: bool) -> Iterator[Json]:
    command = [sys.executable, "-m", benchmarks.__name__, json.dumps(order)]
    with TemporaryDirectory(prefix="bt-studio-bench-") as home, ExitStack() as servers:
        environment = isolated(os.environ) | {
            "BT_STUDIO_HOME": home,
            GAME_FILES: os.environ.get(GAME_FILES, ""),
            "BT_STUDIO_LOG": "warning",
            "DJANGO_SETTINGS_MODULE": "bt_studio.settings",
        }
        environment |= {name: os.environ[name] for name in (named.FILE, named.GIVEN) if name in os.environ}
        if on_postgres:
            environment |= servers.enter_context(throwaway_servers()).environment
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            yield from map(json.loads, process.stdout or ())
    if process.returncode:
        raise CommandError("a benchmark failed; its error is above")


def _table(figures: list[Json]) -> Iterator[str]:
    width = max(len(figure["case"]) for figure in figures)
    for (area, game), group in groupby(figures, key=lambda figure: (figure["area"], figure["game"])):
        yield f"\n{area} ({game})"
        for figure in group:
            value = f"{figure['value']:,.{3 if figure['unit'] == 'similarity' else 2}f}"
            yield f"  {figure['case']:<{width}}  {figure['via']:<8}{value:>10} {figure['unit']}"
