"""Starting studies and changing their course. Callers check access; faults are InputErrors."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import Truncator

from bt_studio.cluster.queue import enqueue_on_commit
from bt_studio.projects.models import Project
from bt_studio.runs import services as runs
from bt_studio.runs.models import ACTIVE, Run, Status
from bt_studio.studies.models import Study, Trial
from evolution.rivals import against
from evolution.studies.catalogue import experiment
from evolution.studies.design import Design
from simulation.errors import InputError
from simulation.games import game_class

LONGEST_NAME = 100


@transaction.atomic
def start_study(
    project: Project, design: Design, user: User | None = None, name: str = "", in_terminal: bool = False
) -> Study:
    if len(name) > LONGEST_NAME:
        raise InputError(f"should have at most {LONGEST_NAME} characters", field="name")
    study = Study.objects.create(
        project=project,
        created_by=user,
        name=name or Truncator(_default_name(design)).chars(LONGEST_NAME),
        kind=design.kind,
        game=design.game,
        runs=design.runs,
        fingerprint=design.fingerprint(),
        in_terminal=in_terminal,
        design=design.model_dump(mode="json"),
    )
    Trial.objects.bulk_create(
        Trial(study=study, cell=cell, number=number)
        for number in range(1, design.trials + 1)
        for cell in range(len(design.cells))
    )
    enqueue_on_commit(study.project_id)
    return study


@transaction.atomic
def resume(study: Study) -> None:
    """Hand it to the workers, even if a command has it."""
    study.pause()
    study.change(paused=False, in_terminal=False)
    for run in study.unmeasured_runs(Status.PAUSED):
        runs.resume(run)


@transaction.atomic
def retry(study: Study) -> None:
    """A failed run goes on from its last generation. One that was cancelled or changed is replaced."""
    if not study.trials.failed().exists():
        raise InputError("no trial has failed", field="status")
    _revive(study)
    resume(study)


@transaction.atomic
def take_into_terminal(study: Study) -> None:
    """For a command to carry on with, failed trials included."""
    study.change(paused=False, in_terminal=True)
    _revive(study)
    unfinished = study.unmeasured_runs(*ACTIVE, Status.PAUSED)
    unfinished.update(
        status=Status.QUEUED, in_terminal=True, crashes=0, ended_at=None, error="", **Run.free_columns()
    )


def _revive(study: Study) -> None:
    study.unmeasured_runs(Status.FAILED).update(status=Status.PAUSED)
    Run.objects.filter(trial__in=study.trials.failed()).update(is_trial=False)  # They join the history.
    study.trials.failed().update(run=None, error="")


def _default_name(design: Design) -> str:
    if design.size:
        return f"{experiment(design.kind).title}, {design.size} size, against {design.opponent}"
    methods = ", ".join(dict.fromkeys(cell.method for cell in design.cells))
    game = game_class(design.game)
    return f"{game.title}, {methods}{against(game, design.opponent)}"
