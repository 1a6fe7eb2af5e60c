"""A run like any other, advanced by a command's own process rather than by a worker."""

import sys
import time
from collections.abc import Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from django.core.management.base import CommandError

from bt_studio.commands import chosen
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.commands.wording import fitness_text
from bt_studio.core.database import ensure_database
from bt_studio.mimicry.ghosts import start_named_run
from bt_studio.mimicry.sources import keep_sources
from bt_studio.projects.services import local_project, local_user
from bt_studio.runs.models import Generation, Run, Status
from bt_studio.runs.progress import progress_of
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec
from evolution.tuning.mimicry import Gameplay
from simulation.errors import InputError
from simulation.games import game_class, repeat_warning
from simulation.trees import Tree


class Ended(NamedTuple):
    run: Run
    best: Tree
    seconds: float


def run_here(
    spec: RunSpec,
    options: chosen.Options,
    out: Path | None,
    gameplays: Sequence[Gameplay] = (),
    ghost: str | None = None,
) -> Ended:
    name, threads = checked_name(options["name"]), chosen.numbers(options).threads
    ensure_database()
    project = local_project(options["project"])
    warm_up(spec.game)
    if warning := repeat_warning(game_class(spec.game)):
        print(warning, file=sys.stderr)
    spec.objective.warm_up()
    started = time.perf_counter()
    run = start_named_run(project, spec, ghost, name, user=local_user(), in_terminal=True)
    keep_sources(run, spec, gameplays)
    run = _finished(run, threads, out)
    seconds = time.perf_counter() - started
    return Ended(run, _keep_best(run, out), seconds)


def _keep_best(run: Run, out: Path | None) -> Tree:
    best = run.generations.latest("number").unpack().best.tree
    if out:
        chosen.write_tree(out, best)
    return best


def _spare_name(out: Path, run: Run) -> Path:
    """An unfinished result replaces no file."""
    marks = chain(["", f".run-{run.pk}"], (f".run-{run.pk}-{number}" for number in count(2)))
    return next(path for mark in marks if not (path := out.with_stem(out.stem + mark)).is_file())


def checked_name(name: str) -> str:
    longest = Run._meta.get_field("name").max_length
    if longest and len(name) > longest:
        raise InputError(f"should have at most {longest} characters", field="name")
    return name


def _expected_generations(run_id: int) -> int:
    return progress_of(Run.with_binned.get(pk=run_id)).last_generation


def _finished(run: Run, threads: int | None, out: Path | None) -> Run:
    try:
        with progress("Generation", partial(_expected_generations, run.pk)) as show:

            def on_generation(row: Generation) -> None:
                show(
                    row.number,
                    f"best {fitness_text(row.best_fitness)}, mean {fitness_text(row.mean_fitness)}",
                )

            run = run_in_terminal(run, on_generation, threads=threads)
    except KeyboardInterrupt:
        print(f"Run {run.pk} is paused. Resume it from its page in the studio.", file=sys.stderr)
        if out and run.generations.exists():
            beside = _spare_name(out, run)
            _keep_best(run, beside)
            print(f"Its best tree so far is in {beside}.", file=sys.stderr)
        raise
    if run.status == Status.FAILED:
        raise CommandError(f"run {run.pk} failed after {run.generations_done} generations: {run.error}")
    if run.status != Status.FINISHED:
        raise CommandError(f"run {run.pk} was taken over from its page, and is now {run.status}")
    return run
