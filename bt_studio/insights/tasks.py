"""Analysing a tree for a page or the API."""

from bt_studio.cluster.computations import Computing, computing_task
from bt_studio.cluster.workers import this_worker
from bt_studio.insights.subjects import Subject, find_subject
from bt_studio.projects.models import Project
from simulation.schema import Json

MEASURES = {"worth": Subject.worth, "front": Subject.front}


@computing_task
def analyse_tree(computing: Computing, asked: Json, measure: str, games: int) -> None:
    subject = find_subject(Project.objects.get(pk=computing.row.project_id), asked)
    with computing.lasting(asked["seconds"]):
        result = MEASURES[measure](subject, games, asked["seconds"], this_worker.row.threads)
    computing.answer(result.model_dump(mode="json"))
