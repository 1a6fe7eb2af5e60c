"""Ghost players: the results of mimicking, under a name in the library. Callers check access."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from bt_studio.mimicry.models import Ghost
from bt_studio.projects.models import Project
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.trees.models import NamedTree
from bt_studio.trees.services import Source, add_version
from evolution.spec import RunSpec
from simulation.errors import InputError, quoted
from simulation.schema import Json

LONGEST_NAME = 80  # Leaves room for a run's number after it.


@transaction.atomic
def start_named_run(project: Project, spec: RunSpec, ghost: str | None, name: str, **options: Any) -> Run:
    """`start_run`, for a run whose result becomes a ghost if one is named."""
    if ghost is None:
        return start_run(project, spec, name=name, **options)
    ghost = _checked_name(project, spec.game, ghost.strip())
    run = start_run(project, spec, name=name or f"Ghost player {ghost}", **options)
    Ghost.objects.create(project=project, run=run, name=ghost)
    return run


def ghost_data(run: Run) -> Json:
    ghost = Ghost.objects.select_related("version__named_tree").filter(run=run).first()
    if ghost is None or ghost.kept_version is None:
        return ghost and {"name": ghost.name, "tree": None, "version": None}
    named = ghost.kept_version.named_tree
    return {"name": named.name, "tree": named.pk, "version": ghost.version_id}


def _checked_name(project: Project, game: str, name: str) -> str:
    """A ghost's name may be given again, for its next version. Another tree's may not."""
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"should have 1 to {LONGEST_NAME} characters", field="ghost")
    if _other_trees(project, game).filter(name=name).exists():
        cause = f"there is already a tree called {quoted(name)}; choose another name"
        raise InputError(cause, field="ghost")
    return name


def save_ghosts(run_id: int) -> None:
    for ghost in Ghost.objects.filter(run=run_id):
        save_ghost(ghost, Run.objects.get(pk=run_id))


def save_ghost(ghost: Ghost, run: Run) -> None:
    """Make its run's best tree the next version, unless the ghost has that tree already."""
    if ghost.version and ghost.generation == run.generations_done:
        return
    tree = run.generations.get(number=run.generations_done).read().best.tree
    named = ghost.kept_version.named_tree if ghost.kept_version else _library_entry(run, ghost.name)
    note = f"Ghost player, from generation {run.generations_done} of run {run.pk}"
    ghost.version = add_version(
        named, tree, run.created_by, note, Source(run.pk, run.read_spec().game_settings)
    )
    ghost.generation = run.generations_done
    ghost.save()


def _library_entry(run: Run, name: str) -> NamedTree:
    if _other_trees(run.project, run.game).filter(name=name).exists():  # Saved while the run was going.
        name = f"{name} (run {run.pk})"
    return run.project.trees.get_or_create(game=run.game, name=name)[0]


def _other_trees(project: Project, game: str) -> QuerySet[NamedTree]:
    return project.trees.filter(game=game).exclude(versions__ghosts__isnull=False)
