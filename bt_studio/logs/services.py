"""Storing a log, asking for a tree from it, and keeping that tree. Callers check access."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.cluster.queue import enqueue_on_commit
from bt_studio.logs.models import Log, LogPart, LogRows, LogStatus
from bt_studio.projects.limits import MAX_QUEUED_LOGS, require_room
from bt_studio.projects.models import Project
from bt_studio.trees.models import NamedTree
from bt_studio.trees.services import add_version, unused_name
from evolution.logs.layout import Layout
from evolution.logs.reading import Choices, preview, settled
from evolution.rounding import percent
from simulation.files import is_gzipped

if TYPE_CHECKING:
    from evolution.logs.learning import Learnt

_PART_BYTES = 4 * 2**20


def name_for(file_name: str) -> str:
    stem = PurePath(file_name.removesuffix(".gz")).stem
    return "".join(filter(str.isprintable, stem))[:100].strip() or "Log"


def store_log(project: Project, file: IO[bytes], name: str, user: User, choices: Choices | None) -> Log:
    """With `choices`, a worker learns from it. Only its first rows are checked here."""
    layout, parts = Layout.of(file), list(_packed(file))
    with transaction.atomic():
        log = Log.objects.create(
            project=project, name=name, created_by=user, preview=preview(layout).model_dump()
        )
        for part in parts:
            LogPart.objects.create(log=log, data=part)
        if choices:
            start_learning(log, choices, layout)
    return log


@transaction.atomic
def store_learnt(
    project: Project, file: IO[bytes], name: str, user: User, choices: Choices, learnt: "Learnt"
) -> Log:
    """For a command, which has done the work itself."""
    log = store_log(project, file, name, user, None)
    log.choices = settled(Layout.of(file), choices).model_dump()
    log.save(update_fields=["choices"])
    keep_result(log, learnt)
    return log


@transaction.atomic
def start_learning(log: Log, choices: Choices, layout: Layout | None = None) -> None:
    """Any learning that is under way ends. Earlier trees stay in the library."""
    layout = layout or Layout.of(io.BytesIO(log.parts_of_file.earliest("pk").data))
    others = Log.for_workers().filter(project=log.project_id).exclude(pk=log.pk)
    require_room(others, MAX_QUEUED_LOGS, "unfinished logs in a project; wait for some to finish")
    Log.objects.filter(pk=log.pk).update(
        **Log.free_columns(),
        choices=settled(layout, choices).model_dump(),
        status=LogStatus.LEARNING,
        crashes=0,
        done=0,
        doing="",
        error="",
        report=None,
    )
    LogRows.objects.filter(log=log).delete()
    log.refresh_from_db()
    enqueue_on_commit(log.project_id)


@transaction.atomic
def keep_result(log: Log, learnt: "Learnt") -> None:
    """The tree joins the library, as the next version of the log's earlier tree if it has one."""
    named = NamedTree.objects.filter(pk=log.tree_id or 0, game="").first()
    named = named or log.project.trees.create(name=unused_name(log.project, "", log.name))
    note = (
        f"Learnt from the log {log.name}: {percent(learnt.report.result.agreement)}% agreement when held out"
    )
    log.version = add_version(named, learnt.tree, log.created_by, note)
    log.status, log.done, log.doing, log.report = (
        LogStatus.FINISHED,
        1,
        "",
        learnt.report.model_dump(mode="json"),
    )
    log.save(update_fields=["version", "status", "done", "doing", "report"])
    LogRows.objects.update_or_create(log=log, defaults={"data": learnt.rows.model_dump(mode="json")})


@contextmanager
def stored_file(log: Log) -> Iterator[IO[bytes]]:
    with TemporaryFile() as file:
        for pk in log.parts_of_file.values_list("pk", flat=True):
            file.write(LogPart.objects.get(pk=pk).data)
        yield file


def _packed(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    is_packed = is_gzipped(file.read(2))
    file.seek(0)
    while part := file.read(_PART_BYTES):
        yield part if is_packed else gzip.compress(part, compresslevel=1, mtime=0)
