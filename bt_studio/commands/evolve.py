"""`bt-studio evolve`: a run like any other, advanced by this process rather than by a worker."""

import json
import sys
import time
from pathlib import Path

from django.core.management.base import CommandError

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.terminal import progress, warm_up
from bt_studio.commands.wording import summary_text
from bt_studio.database import ensure_database
from bt_studio.projects.services import local_project, local_user
from bt_studio.runs.models import Generation, Run, Status
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.runner import HeldOut
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import Tree, to_json, to_text


def evolve(options: chosen.Options) -> Report:
    numbers, out = chosen.numbers(options), chosen.output(options)
    maps = chosen.maps(options)
    opponent, opponent_tree = chosen.opponent(options, load_game(options["game"], maps=maps))
    spec = RunSpec.build(
        game=options["game"],
        method=options["method"],
        opponent=opponent,
        opponent_tree=opponent_tree,
        seed=numbers.seed,
        settings=chosen.settings(options),
        maps=maps,
    )
    name = _checked_name(options["name"])
    ensure_database()
    project = local_project(options["project"])
    warm_up(spec.game)
    started = time.perf_counter()
    run = _finished(start_run(project, spec, user=local_user(), name=name, in_terminal=True), numbers.threads)
    seconds = time.perf_counter() - started
    best = run.generations.get(number=run.generations_done).unpack().best.tree
    if out:
        chosen.write_output(out, _tree_file(best, out))
    return _report(run, best, seconds)


def _checked_name(name: str) -> str:
    longest = Run._meta.get_field("name").max_length
    if longest and len(name) > longest:
        raise InputError(f"should have at most {longest} characters", field="name")
    return name


def _finished(run: Run, threads: int | None) -> Run:
    try:
        with progress("Generation", run.generations_planned) as show:

            def on_generation(row: Generation) -> None:
                show(row.number, f"best {row.best_fitness:,.0f}, mean {row.mean_fitness:,.0f}")

            run = run_in_terminal(run, on_generation, threads=threads)
    except KeyboardInterrupt:
        print(f"Run {run.pk} is paused. Resume it from its page in the studio.", file=sys.stderr)
        raise
    if run.status == Status.FAILED:
        raise CommandError(f"run {run.pk} failed after {run.generations_done} generations: {run.error}")
    if run.status != Status.FINISHED:
        raise CommandError(f"run {run.pk} was taken over from its page, and is now {run.status}")
    return run


def _tree_file(tree: Tree, path: Path) -> bytes:
    is_json = path.suffix.casefold() == ".json"
    return (json.dumps(to_json(tree), indent=2) + "\n" if is_json else to_text(tree)).encode()


def _report(run: Run, best: Tree, seconds: float) -> Report:
    held_out = HeldOut.checked(run.held_out)
    data = {
        "run": run.pk,
        "generations": run.generations_done,
        "games": run.games,
        "ticks": run.ticks,
        "seconds": seconds,
        "test_mean": held_out.best.mean,
        "baseline_mean": held_out.baseline.mean,
        "tree_size": best.size,
        "tree": to_text(best),
    }
    lines = (
        to_text(best),
        f"Run {run.pk}: {run.generations_done:,} generations and {run.games:,} games in {seconds:.1f} s.",
        f"On {held_out.best.games:,} unseen games against {run.opponent}:",
        f"  this tree ({best.size} nodes): {summary_text(held_out.best)}",
        f"  the baseline: {summary_text(held_out.baseline)}",
    )
    return Report(data, "\n".join(lines))
