"""The work of `export`, `import`, `backup` and `restore`."""

import time
from pathlib import Path
from typing import Any

from django.apps import apps

from bt_studio.commands.base import Report
from bt_studio.core.database import database_name, ensure_database
from bt_studio.core.transfers import file_name
from bt_studio.exports import archives, backups
from bt_studio.exports.files import given_file, new_file
from bt_studio.exports.rowfile import Counts
from bt_studio.projects.models import Project
from bt_studio.projects.services import local_project, local_user
from bt_studio.runs.models import Run
from simulation.errors import InputError

Options = dict[str, Any]
_MENTIONED = (
    *("auth.user", "projects.project", "runs.run", "runs.generation", "studies.study"),
    *("trees.namedtree", "recordings.recording", "maps.mapset", "arena.arena", "logs.log"),
)


def export(options: Options) -> Report:
    ensure_database()
    root = _chosen(options["run"], options["project"])
    path = Path(options["out"] or file_name(root.name, archives.EXTENSION))
    started = time.perf_counter()
    with new_file(path, overwrite=options["overwrite"]) as file:
        counts = archives.export_archive(root, file)
    return _report(f"Wrote {path}", counts, started, file=str(path), bytes=path.stat().st_size)


def import_(options: Options) -> Report:
    ensure_database()
    started = time.perf_counter()
    with given_file(Path(options["file"])) as file:
        archive = archives.Archive(file)
        if archive.kind == "project" and options["project"]:
            raise InputError("holds a project, which becomes a new one; --project is for a run")
        project = local_project(options["project"]) if archive.kind == "run" else None
        root, counts = archive.import_for(local_user(), project)
    said = f"Imported {archive.kind} {root.pk}, '{root.name}'"
    return _report(said, counts, started, kind=archive.kind, id=root.pk, name=root.name)


def backup(options: Options) -> Report:
    ensure_database()
    if not backups.has_data():
        raise InputError(
            f"{database_name()} holds nothing; are DATABASE_URL and BT_STUDIO_HOME the studio's?"
        )
    path = Path(options["file"] or ".")
    path = path / backups.dated_name("bt-studio") if path.is_dir() else path
    started = time.perf_counter()
    with new_file(path, overwrite=options["overwrite"]) as file:
        counts = backups.write_backup(file)
    return _report(
        f"Wrote {path} from {database_name()}", counts, started, file=str(path), bytes=path.stat().st_size
    )


def restore(options: Options) -> Report:
    ensure_database()
    started = time.perf_counter()
    with given_file(Path(options["file"])) as file:
        counts, replaced = backups.restore_backup(file, replace=options["replace"])
    data, text = _report(
        f"Restored to {database_name()}", counts, started, replaced=replaced and str(replaced)
    )
    return Report(data, f"{text}\nWhat was here before is in {replaced}" if replaced else text)


def _chosen(run: int | None, project: str | None) -> Run | Project:
    if run is None:
        return local_project(project)
    if (found := Run.objects.light().filter(pk=run).first()) is None:
        raise InputError(f"there is no run {run}", field="run")
    return found


def _report(said: str, counts: Counts, started: float, **data: object) -> Report:
    amounts = [_amount(table, counts[table]) for table in _MENTIONED if counts[table]]
    data |= {"rows": counts, "seconds": time.perf_counter() - started}
    return Report(data, f"{said}: {', '.join(amounts)}")


def _amount(table: str, count: int) -> str:
    names = apps.get_model(table)._meta
    return f"{count:,} {names.verbose_name if count == 1 else names.verbose_name_plural}"
