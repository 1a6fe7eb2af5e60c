"""Starting runs and changing their course. Callers check access; faults are InputErrors."""

from itertools import chain, count
from typing import Any, Literal

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from bt_studio.cluster.queue import enqueue_on_commit
from bt_studio.maps.models import MapSet
from bt_studio.projects.limits import require_room_in_queue
from bt_studio.projects.models import Project
from bt_studio.runs.models import ACTIVE, Run, RunState, Status
from evolution.map_split import maps_text
from evolution.runner import spent_by
from evolution.spec import RunSpec
from evolution.stopping.referee import EARLY_REASONS, Stopping
from evolution.stopping.settings import StopSettings
from simulation.errors import InputError
from simulation.games import game_class

LONGEST_NAME = 90  # It leaves room for a number.
_LIFTED: dict[str | None, dict[str, Any]] = {
    "rules": {"stop_when": "never"},
    "minutes": {"minutes": None},
    "max_games": {"max_games": None},
}
"""By the reason that a run ended, the settings that let it go on."""
Budget = Literal["minutes", "max_games"]
ALLOWED_FROM = {
    "pause": ACTIVE,
    "resume": (Status.PAUSED, Status.FAILED),
    "extend": (*ACTIVE, Status.PAUSED, Status.FINISHED),
    "finish": (*ACTIVE, Status.PAUSED, Status.CANCELLED),
    "cancel": (*ACTIVE, Status.PAUSED),
}
"""The statuses in which each action is possible."""


@transaction.atomic
def start_run(
    project: Project,
    spec: RunSpec,
    *,
    user: User | None = None,
    name: str = "",
    map_set: MapSet | None = None,
    in_terminal: bool = False,
    is_trial: bool = False,
) -> Run:
    """Queue a run. `map_set` names the source of the spec's maps. Workers leave `in_terminal` runs alone."""
    if not in_terminal:
        require_room_in_queue(project)
    run = Run.objects.create(
        project=project,
        created_by=user,
        name=name or unused_name(project, _default_name(spec)),
        maps=_maps_text(spec, map_set),
        map_set=map_set,
        in_terminal=in_terminal,
        is_trial=is_trial,
        **_spec_columns(spec),
    )
    RunState.objects.create(run=run, spec=spec.model_dump(mode="json"))
    if not in_terminal:
        enqueue_on_commit(run.project_id)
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
    stopped_early = run.stopping and run.stopping["reason"] in EARLY_REASONS
    spec = run.read_spec().extended(generations, run.generations_done if stopped_early else None)
    _carry_on(run, spec)


@transaction.atomic
def extend_budget(run: Run, limit: Budget, more: float) -> None:
    """Raise a limit that the run has. Whatever else has ended the run is lifted."""
    _lock(run, "extend")
    spec = run.read_spec()
    if (allowed := getattr(spec.stop, limit)) is None:
        raise InputError("this run has no such limit; extend it by generations", field=limit)
    spent = spent_by(run.state.checkpoint)
    start = spent[limit] if run.status == Status.FINISHED else max(allowed, spent[limit])
    lifted = _LIFTED.get(run.stopping and run.stopping["reason"], {})
    stop = StopSettings.checked(spec.stop.model_dump() | lifted | {limit: round(start + more, 4)})
    generations = spec.generations
    if run.generations_done >= generations:
        generations = spec.search_settings().with_most_generations().generations
    if run.generations_done >= generations:
        raise InputError("the run has as many generations as a run of its size can have", field=limit)
    settings = spec.method_settings | {"generations": generations}
    _carry_on(run, spec.model_copy(update={"stop": stop, "method_settings": settings, "finish_at": None}))


def _carry_on(run: Run, spec: RunSpec) -> None:
    stopping = run.stopping and Stopping.checked(run.stopping).withdrawn().model_dump(mode="json")
    restart = _requeued() if run.status == Status.FINISHED else {}
    _change(run, spec, **restart, stopping=stopping)


@transaction.atomic
def finish(run: Run) -> None:
    """Stop after the last finished generation, and score its best tree."""
    _lock(run, "finish")
    if not run.generations_done:
        raise InputError("the run has no generation to score yet", field="status")
    spec = run.read_spec().model_copy(update={"finish_at": run.generations_done})
    _change(run, spec, **({} if run.is_active else _requeued()))


def possible_actions(run: Run) -> list[str]:
    allowed = [action for action, statuses in ALLOWED_FROM.items() if run.status in statuses]
    allowed += [] if run.is_active or run.is_trial else ["delete"]
    return [action for action in allowed if action != "finish" or run.generations_done]


def unused_name(project: Project, name: str) -> str:
    taken = set(project.runs.filter(name__startswith=name).values_list("name", flat=True))
    numbered = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in numbered if each not in taken)


def _maps_text(spec: RunSpec, map_set: MapSet | None) -> str:
    if spec.maps == (map_set.maps if map_set else game_class(spec.game).built_in_maps()):
        return map_set.name if map_set else "built-in maps"
    return maps_text(spec.maps)


def _default_name(spec: RunSpec) -> str:
    return Truncator(f"{game_class(spec.game).title}, {spec.title}").chars(LONGEST_NAME)


def _lock(run: Run, action: str) -> None:
    run.refresh_from_db(from_queryset=Run.objects.select_for_update())
    if run.status not in ALLOWED_FROM[action]:
        raise InputError(f"cannot {action} a {run.status} run", field="status")


def _change(run: Run, spec: RunSpec | None = None, **columns: Any) -> None:
    """Change a run, and take it from its holder, who would carry on by the old orders."""
    if spec:
        RunState.objects.filter(run=run).update(spec=spec.model_dump(mode="json"))
        columns |= _spec_columns(spec)
    Run.objects.filter(pk=run.pk).update(**columns, **Run.free_columns())
    run.refresh_from_db()
    enqueue_on_commit(run.project_id)


def _requeued() -> dict[str, Any]:
    return {"status": Status.QUEUED, "ended_at": None, "error": "", "crashes": 0, "in_terminal": False}


def _spec_columns(spec: RunSpec) -> dict[str, Any]:
    return {
        "game": spec.game,
        "method": spec.method,
        "opponent": spec.opponent,
        "seed": spec.seed,
        "mimics": spec.objective.mimics,
        "settings": spec.settings,
        "generations_planned": spec.generations,
    }
