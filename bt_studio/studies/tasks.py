"""A worker's part in studies. Trials join the queue a few at a time, so that other runs keep their turns."""

from collections.abc import Collection

from bt_studio.cluster.duty import duty
from bt_studio.runs.models import ACTIVE, Run, Status, Worker
from bt_studio.studies.models import Study, TrialQuerySet
from bt_studio.studies.trials import measure_trial, start_trial


def advance_studies(refused: Collection[str] = ()) -> bool:
    """But for those of the `refused` games. False if there was nothing to do."""
    studies = list(filter(_needs_a_worker, Study.objects.for_workers().exclude(game__in=refused)))
    for study in studies:
        design = study.read_design()
        for trial in _startable(study):
            start_trial(study, design, trial)
        for trial in _measurable(study):
            measure_trial(design, trial, Run.objects.get(trial=trial), duty.threads)
    return bool(studies)


def _needs_a_worker(study: Study) -> bool:
    return _measurable(study).exists() or _startable(study).exists()


def _measurable(study: Study) -> TrialQuerySet:
    return study.trials.pending().filter(run__status=Status.FINISHED)


def _startable(study: Study) -> TrialQuerySet:
    """One for each worker and one to spare, so that none waits for the next to be made."""
    room = Worker.count_alive() + 1 - study.trials.filter(run__status__in=ACTIVE).count()
    return study.trials.pending().filter(run=None)[: max(room, 0)]
