"""A worker's part in studies: starting the trials that there is room for, and measuring a finished one."""

from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Activity
from bt_studio.cluster.tasks import claiming_task
from bt_studio.cluster.workers import this_worker
from bt_studio.runs.models import ACTIVE, Run
from bt_studio.studies.models import Study, trials_at_once
from bt_studio.studies.trials import measure_trial, start_trial


@claiming_task(Study, Activity.STUDY)
def advance_study(lease: Lease[Study]) -> None:
    study = lease.row
    design, room = study.read_design(), trials_at_once() - study.trials.filter(run__status__in=ACTIVE).count()
    for trial in study.trials.unstarted()[: max(room, 0)]:
        start_trial(study, design, trial)
    for trial in study.trials.unmeasured()[:1]:
        measure_trial(design, trial, Run.objects.get(trial=trial), this_worker.row.threads)
