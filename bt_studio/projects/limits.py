"""How much a project or a person may keep or queue."""

from typing import Any

from django.db.models import QuerySet

from bt_studio.projects.models import Project
from simulation.errors import InputError

MAX_QUEUED_RUNS = 5_000
MAX_QUEUED_ARENAS = 200
MAX_QUEUED_LOGS = 200
MAX_PROJECTS = 200
MAX_INVITATIONS = 200
MAX_TOKENS = 100


def require_room(rows: QuerySet[Any], limit: int, what: str, adding: int = 1) -> None:
    if rows.count() + adding > limit:
        raise InputError(f"the limit is {limit:,} {what}")


def require_room_in_queue(project: Project, adding: int = 1) -> None:
    what = "queued runs in a project; wait for some to finish, or cancel some"
    require_room(project.runs.filter(status="queued"), MAX_QUEUED_RUNS, what, adding)


def require_room_for_arena(project: Project, adding: int = 1) -> None:
    what = "unfinished arenas in a project; wait for some to finish, or delete some"
    require_room(project.arenas.playing(), MAX_QUEUED_ARENAS, what, adding)
