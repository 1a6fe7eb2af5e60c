"""Analysing a tree for a page or the API."""

from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Activity, Computation
from bt_studio.cluster.tasks import claiming_task
from bt_studio.cluster.workers import this_worker
from bt_studio.core.kernels import warm_up
from bt_studio.insights.subjects import Subject, find_subject
from bt_studio.projects.models import Project

MEASURES = {"worth": Subject.worth, "front": Subject.front}


@claiming_task(Computation, Activity.ANALYSIS)
def analyse_tree(lease: Lease[Computation]) -> None:
    asked = lease.row.arguments
    warm_up(lease.row.game)
    subject = find_subject(Project.objects.get(pk=lease.row.project_id), asked)
    result = MEASURES[asked["measure"]](subject, asked["games"], asked["seconds"], this_worker.row.threads)
    lease.update(result=result.model_dump(mode="json"))
