"""`bt-studio study`."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management.base import CommandError
from filelock import FileLock, Timeout

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.core.database import ensure_database
from bt_studio.projects.access import visible
from bt_studio.projects.services import local_project, local_user
from bt_studio.studies.models import Study, Trial
from bt_studio.studies.results import report_of
from bt_studio.studies.services import start_study
from bt_studio.studies.terminal import study_in_terminal
from bt_studio.studies.wording import report_text
from evolution.studies.catalogue import experiment
from evolution.studies.design import Design
from evolution.studies.experiment import Order
from evolution.studies.grid import parse_axes
from simulation.errors import InputError
from simulation.games import load_game


def study(options: chosen.Options) -> Report:
    if re.fullmatch(r"[0-9]{1,18}", options["preset"]):
        ensure_database()
        return _report(_counted(int(options["preset"])), 0)
    threads, design = chosen.numbers(options).threads, _design(options)
    ensure_database()
    project = local_project(options["project"])
    with _only_command(f"{project.pk}-{design.fingerprint()}"):
        found = project.studies.filter(fingerprint=design.fingerprint()).first()
        if found:
            print(
                f"This is study {found.pk}, of which {_counted(found.pk).done} runs are done.",
                file=sys.stderr,
            )
        found = found or start_study(project, design, local_user(), options["name"], in_terminal=True)
        warm_up(design.game)
        started = time.perf_counter()
        _advance(found, design, threads)
    return _report(_finished(_counted(found.pk)), time.perf_counter() - started)


def _design(options: chosen.Options) -> Design:
    kind, maps = experiment(options["preset"]), chosen.maps(options)
    game = load_game(kind.game_for(options["game"]), maps=maps)
    order = Order(
        settings=chosen.settings(options),
        rivals=tuple(chosen.rivals(options, game)) if options["opponent"] else (),
        seed=chosen.numbers(options).seed,
        maps=maps,
        game=options["game"],
        methods=tuple(name for each in options["method"] for name in each.split(",") if name.strip()),
        vary=parse_axes(options["vary"]),
        map_range=options["map_range"],
        test_map_range=options["test_map_range"],
    )
    return kind.design(order)


@contextmanager
def _only_command(key: str) -> Iterator[None]:
    try:
        held = FileLock(settings.HOME / f"study-{key}.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError("another command is running this very study") from None
    with held:
        yield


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


def _counted(pk: int) -> Study:
    found = visible(Study.objects.counted(), local_user()).filter(pk=pk).first()
    if found is None:
        raise InputError(f"there is no study {pk}")
    return found


def _finished(study: Study) -> Study:
    if study.status == "failed":
        raise CommandError(
            f"{study.failed} of {study.runs} trials failed. 'bt-studio study {study.pk}' shows the rest, and "
            f"the same command again retries these. The first said: {study.trials.failed().brief()[0].fault}"
        )
    if study.status != "finished":
        raise CommandError(f"study {study.pk} was taken over from its page, and is now {study.status}")
    return study


def _report(study: Study, seconds: float) -> Report:
    report = report_of(study)
    counts = {"runs": study.runs, "done": study.done, "failed": study.failed}
    data = {"study": study.pk, "kind": study.kind, "status": study.status, **counts, "seconds": seconds}
    took = f" in {seconds:.1f} s" if seconds else ""
    failed = f", and {study.failed} failed, which are left out" if study.failed else ""
    lines = [
        report_text(report),
        experiment(study.kind).caveats(study.read_design()),
        f"Study {study.pk}, {study.name}: {study.done} of {study.runs} runs done{took}{failed}.",
        f"Its charts are in the studio, at {study.get_absolute_url()}",
    ]
    return Report(data | report.model_dump(mode="json"), "\n".join(filter(None, lines)))
