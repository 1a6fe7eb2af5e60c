"""Sending a finished run to the studio's history."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from evolution.gameplays import Gameplay
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games.given import GIVEN
from simulation.games.plugins import GAME_FILES, installed
from simulation.gym import policy
from simulation.schema import Json


class Step(NamedTuple):
    """One generation."""

    row: dict[str, float]
    packed: bytes


def store_run(
    spec: RunSpec,
    state: Json,
    steps: Sequence[Step],
    gameplays: Sequence[Gameplay],
    name: str,
    project: str | None,
) -> int:
    number, home = in_studio(lambda: _stored(spec, state, steps, gameplays, name, project))
    print(f"Run {number} is in the history of the studio in {home}.\n{_how_to_watch(spec.game)}")
    return number


def in_studio(store: Callable[[], int]) -> tuple[int, Path]:
    """What `store` gives once Django has started, and the studio's folder."""

    def work() -> tuple[int, Path]:
        import django
        from django.conf import settings
        from django.db import connection

        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bt_studio.settings")
        django.setup()
        from bt_studio.core.database import ensure_database

        try:
            ensure_database()
            return store(), settings.HOME
        finally:
            connection.close()

    # Django refuses queries on the thread of an event loop, which a notebook's is.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


def _stored(
    spec: RunSpec,
    state: Json,
    steps: Sequence[Step],
    gameplays: Sequence[Gameplay],
    name: str,
    project: str | None,
) -> int:
    from django.db import transaction

    from bt_studio.commands.running import checked_name
    from bt_studio.mimicry.sources import keep_sources
    from bt_studio.projects.services import local_project, local_user
    from bt_studio.runs.models import Generation, Run, Status
    from bt_studio.runs.services import start_run
    from bt_studio.runs.slices import run_in_terminal

    with transaction.atomic():
        run = start_run(
            local_project(project), spec, user=local_user(), name=checked_name(name), in_terminal=True
        )
        keep_sources(run, spec, gameplays)
        Generation.objects.bulk_create(
            Generation(run=run, number=number, packed=step.packed, **step.row)
            for number, step in enumerate(steps, start=1)
        )
        totals = {name: sum(step.row[name] for step in steps) for name in ("games", "ticks", "seconds")}
        best = steps[-1].row["best_fitness"]
        Run.objects.filter(pk=run.pk).update(generations_done=len(steps), best_fitness=best, **totals)
        run.state.checkpoint = state
        run.state.save()
    run = run_in_terminal(run, lambda _: None)  # All that is left of it is its test.
    if run.status == Status.FAILED:
        raise InputError(f"run {run.pk} is stored, but its test failed: {run.error}")
    return run.pk


def _how_to_watch(game: str) -> str:
    """The studio runs only code that its operator names."""
    serve = "bt-studio serve"
    if game.startswith(policy.PREFIX):
        allowed = policy.listed(policy.ALLOWING, policy.CLASSICS)
        if (wanted := game.removeprefix(policy.PREFIX)) not in allowed:
            serve = f"{policy.ALLOWING}={shlex.quote(','.join([*allowed, wanted]))} {serve}"
    if game not in GIVEN or game in installed():
        return f"To watch it there:\n  {serve}"
    declared = GIVEN[game].declared
    own = name if (name := getattr(declared, "__name__", "")).isidentifier() else game
    module = getattr(declared, "__module__", "__main__")
    file = getattr(sys.modules.get(module), "__file__", None)
    if file and module != "__main__" and getattr(declared, "__qualname__", "") == own:
        return f"To watch it there:\n  {GAME_FILES}={shlex.quote(f'{file}:{own}')} {serve}"
    return (
        f"The studio cannot reach a game that is only here. Save {own}, with its imports, as {game}.py"
        f" (in a notebook, run its cell with %%writefile {game}.py on top), and then:\n"
        f"  {GAME_FILES}={shlex.quote(f'{Path.cwd() / game}.py:{own}')} {serve}"
    )
