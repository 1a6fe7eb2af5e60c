"""`bt-studio study`."""

import sys
import time

from django.core.management.base import CommandError

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.database import ensure_database
from bt_studio.projects.services import local_project, local_user
from bt_studio.studies.models import Study, Trial
from bt_studio.studies.services import start_study
from bt_studio.studies.terminal import study_in_terminal
from evolution.studies.catalogue import PRESETS, experiment
from evolution.studies.design import Design
from evolution.studies.experiment import Order
from evolution.studies.grid import parse_axes
from simulation.games import load_game


def study(options: chosen.Options) -> Report:
    threads, design = chosen.numbers(options).threads, _design(options)
    ensure_database()
    project = local_project(options["project"])
    found = project.studies.filter(fingerprint=design.fingerprint()).first()
    found = found or start_study(project, design, local_user(), options["name"], in_terminal=True)
    warm_up(design.game)
    started = time.perf_counter()
    _advance(found, design, threads)
    found = Study.objects.counted().get(pk=found.pk)
    if found.status != "finished":
        raise CommandError(f"study {found.pk} is {found.status}")
    return Report({"study": found.pk, "seconds": time.perf_counter() - started}, f"Study {found.pk} finished")


def _design(options: chosen.Options) -> Design:
    kind, maps = experiment(options["preset"]), chosen.maps(options)
    game = PRESETS[kind.name].game if kind.name in PRESETS else options["game"]
    order = Order(
        kind=kind.name,
        settings=chosen.settings(options),
        rivals=tuple(chosen.rivals(options, load_game(game, maps=maps)))
        if game and options["opponent"]
        else (),
        seed=chosen.numbers(options).seed,
        maps=maps,
        game=options["game"] or "",
        methods=tuple(name for each in options["method"] for name in each.split(",") if name.strip()),
        vary=parse_axes(options["vary"]),
        map_range=options["map_range"],
        test_map_range=options["test_map_range"],
    )
    return kind.design(order)


def _advance(study: Study, design: Design, threads: int | None) -> None:
    try:
        with progress("Run", study.runs) as show:

            def on_generation(trial: Trial, generation: int) -> None:
                ended = (trial.number - 1) * len(design.cells) + trial.cell
                show(
                    ended, f"{design.cells[trial.cell].label}, trial {trial.number}, generation {generation}"
                )

            study_in_terminal(study, on_generation, threads)
    except KeyboardInterrupt:
        print(f"Study {study.pk} is paused. Give the same command again to carry on.", file=sys.stderr)
        raise
