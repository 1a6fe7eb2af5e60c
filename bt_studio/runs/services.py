"""Starting runs and changing their course. Callers check access; faults are InputErrors."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from bt_studio.maps.models import MapSet
from bt_studio.projects.models import Project
from bt_studio.runs.leases import FREE
from bt_studio.runs.models import ACTIVE, Run, Status
from bt_studio.runs.tasks import wake_worker
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import game_class

_LONGEST_NAME = 100
ALLOWED_FROM = {
    "pause": ACTIVE,
    "resume": (Status.PAUSED, Status.FAILED),
    "extend": (*ACTIVE, Status.PAUSED, Status.FINISHED),
    "cancel": (*ACTIVE, Status.PAUSED),
}
"""The statuses in which each action is possible."""


def start_run(
    project: Project,
    spec: RunSpec,
    *,
    user: User | None = None,
    name: str = "",
    map_set: MapSet | None = None,
    in_terminal: bool = False,
) -> Run:
    """Queue a run. `map_set` names the source of the spec's maps. Workers leave `in_terminal` runs alone."""
    run = Run.objects.create(
        project=project,
        created_by=user,
        name=name or _default_name(spec),
        map_set=map_set,
        in_terminal=in_terminal,
        **_spec_columns(spec),
    )
    if not in_terminal:
        transaction.on_commit(wake_worker, robust=True)
    return run


@transaction.atomic
def pause(run: Run) -> None:
    _lock(run, "pause")
    _change(run, status=Status.PAUSED)


@transaction.atomic
def resume(run: Run) -> None:
    """Go on with a paused run, or retry a failed one from its last generation."""
    _lock(run, "resume")
    _change(run, **_requeued())


@transaction.atomic
def cancel(run: Run) -> None:
    _lock(run, "cancel")
    _change(run, status=Status.CANCELLED, ended_at=timezone.now())


@transaction.atomic
def extend(run: Run, generations: int) -> None:
    """Plan that many more generations. A finished run starts again; a paused one stays paused."""
    _lock(run, "extend")
    spec = run.read_spec().extended(generations)
    restart = _requeued() if run.status == Status.FINISHED else {}
    _change(run, **_spec_columns(spec), **restart, held_out=None, tuning=None)


def _default_name(spec: RunSpec) -> str:
    what = f"{spec.method} against {spec.opponent}"
    if spec.tuning and (tuned_on := [each.name for each in spec.tuning.sources if not each.held_out]):
        more = f" and {len(tuned_on) - 1} more" if len(tuned_on) > 1 else ""
        what = f"{spec.tuning.tree_name} mimicking {tuned_on[0]}{more}"
    elif spec.tuning:
        what = f"{spec.tuning.tree_name} tuned by {what}"
    return Truncator(f"{game_class(spec.game).title}, {what}").chars(_LONGEST_NAME)


def _lock(run: Run, action: str) -> None:
    run.refresh_from_db(from_queryset=Run.objects.select_for_update())
    if run.status not in ALLOWED_FROM[action]:
        raise InputError(f"cannot {action} a {run.status} run", field="status")


def _change(run: Run, **columns: Any) -> None:
    """Change a run, and take it from its holder, who would carry on by the old orders."""
    Run.objects.filter(pk=run.pk).update(**columns, **FREE, waiting_since=timezone.now())
    run.refresh_from_db()
    transaction.on_commit(wake_worker, robust=True)


def _requeued() -> dict[str, Any]:
    return {"status": Status.QUEUED, "ended_at": None, "error": "", "crashes": 0, "in_terminal": False}


def _spec_columns(spec: RunSpec) -> dict[str, Any]:
    return {
        "spec": spec.model_dump(mode="json"),
        "game": spec.game,
        "method": spec.method,
        "opponent": spec.opponent,
        "seed": spec.seed,
        "mimics": spec.mimics,
        "settings": spec.method_settings | spec.game_settings,
        "generations_planned": spec.generations,
    }
