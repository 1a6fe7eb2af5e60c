"""The process that measures, which `bt-studio bench` starts in a throw-away home. It prints JSON lines."""

import json
import sys
from contextlib import suppress
from importlib import import_module

import django


def main(areas: list[str], games: list[str], maps: str | None, quick: bool, people: str | None) -> None:
    django.setup()
    from bt_studio.commands.benchmarks.workbench import Workbench

    for game in games:
        bench = Workbench(game, maps, quick, is_first=game == games[0], people=people)
        for area in areas:
            for figure in import_module(f"{__package__}.{area}").measure(bench):
                print(json.dumps({"area": area, "game": game, **figure._asdict()}), flush=True)


with suppress(KeyboardInterrupt):
    main(**json.loads(sys.argv[1]))
