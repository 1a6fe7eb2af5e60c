"""The workers and the queue as one user may see them: other projects' work is counted, never named."""

from dataclasses import dataclass

from django.db.models import Count, Model, Q, QuerySet
from django.utils import timezone

from bt_studio.arena.models import Arena
from bt_studio.cluster.models import Worker
from bt_studio.projects.access import Visitor, projects_of, visible
from bt_studio.runs.models import Run
from bt_studio.status.health import Health, check_health
from bt_studio.studies.models import Study, Trial


@dataclass
class Queue:
    """One project's unfinished work, or with no `project` that of all the others together."""

    project: int | None
    name: str
    running: int = 0
    waiting: int = 0
    trials_to_start: int = 0
    arenas: int = 0


@dataclass
class Shift:
    worker: Worker
    run: Run | None
    """If it is on one that the user may see."""


@dataclass
class Overview:
    health: Health
    workers: list[Shift]
    queue: list[Queue]

    @property
    def games_per_second(self) -> float:
        return sum(each.worker.games_per_second for each in self.workers)

    @property
    def threads(self) -> int:
        return sum(each.worker.threads for each in self.workers)

    @property
    def running(self) -> int:
        return sum(each.running for each in self.queue)

    @property
    def waiting(self) -> int:
        return sum(each.waiting + each.trials_to_start for each in self.queue)


def overview(user: Visitor) -> Overview:
    workers = list(Worker.alive().order_by("name"))
    busy_with = visible(Run.objects.filter(pk__in=[each.run_id for each in workers if each.run_id]), user)
    runs = {run.pk: run for run in busy_with.only("name", "mimics")}
    return Overview(
        check_health(), [Shift(each, runs.get(each.run_id or 0)) for each in workers], _queue(user)
    )


def _queue(user: Visitor) -> list[Queue]:
    own = {pk: Queue(pk, name) for pk, name in projects_of(user).values_list("pk", "name")}
    others = Queue(None, "Other projects")
    runs, held = Run.for_workers(), Q(lease_expires__gt=timezone.now())
    trials = Trial.objects.unstarted().filter(study__in=Study.objects.going())
    counts = {
        "running": _by_project(runs.filter(held)),
        "waiting": _by_project(runs.exclude(held)),
        "trials_to_start": _by_project(trials, "study__project"),
        "arenas": _by_project(Arena.objects.playing()),
    }
    for column, by_project in counts.items():
        for project, count in by_project.items():
            row = own.get(project, others)
            setattr(row, column, getattr(row, column) + count)
    return [row for row in (*own.values(), others) if any(getattr(row, column) for column in counts)]


def _by_project(rows: QuerySet[Model], project: str = "project") -> dict[int, int]:
    return dict(rows.order_by().values_list(project).annotate(Count("pk")))
