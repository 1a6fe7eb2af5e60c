"""A whole installation as one file, with its accounts and ids, for either kind of database."""

import secrets
from collections import Counter
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.utils import timezone

from bt_studio.cluster.models import Worker
from bt_studio.exports.columns import insert, stored
from bt_studio.exports.contents import all_tables, backup_tables, label
from bt_studio.exports.files import new_file
from bt_studio.exports.rowfile import Counts, RowFile, write_rows
from bt_studio.projects.models import Project
from bt_studio.runs.models import Run
from simulation.errors import InputError

EXTENSION = "btbackup"


class Restored(NamedTuple):
    counts: Counts
    replaced: Path | None
    """The backup of what was there before."""


def write_backup(file: IO[bytes]) -> Counts:
    return write_rows(file, "backup", (stored(table._base_manager.all()) for table in backup_tables()))


def has_data() -> bool:
    return User.objects.exists() or Project.objects.exists()


def dated_name(stem: str) -> str:
    return f"{stem}-{timezone.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.{EXTENSION}"


def restore_backup(file: IO[bytes], *, replace: bool = False) -> Restored:
    """All of it or nothing. Data that is there stays, unless `replace`: then it is backed up first."""
    backup = RowFile(file)
    if backup.heading.kind != "backup":
        raise InputError(f"this is the archive of a {backup.heading.kind}; use: bt-studio import")
    backup.check_intact()
    if Worker.count_alive() or Run.objects.filter(lease_expires__gt=timezone.now()).exists():
        raise InputError("this installation is at work; stop its workers and commands first")
    try:
        with transaction.atomic():
            replaced = _make_room(replace)
            return Restored(_load(backup), replaced)
    except (IntegrityError, DataError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"the database refused a row, so nothing was changed: {cause}", line=backup.line
        ) from None


def _make_room(replace: bool) -> Path | None:
    # Sessions and work in flight go too, as they name rows by id.
    names = [table._meta.db_table for table in all_tables() if table not in (ContentType, Permission)]
    if connection.vendor == "postgresql":  # Or a write between the copy and the emptying would be in neither.
        _execute([f"LOCK TABLE {', '.join(map(connection.ops.quote_name, names))}"])
    kept = None
    if has_data():
        if not replace:
            raise InputError("this installation has data of its own; to replace all of it, add --replace")
        kept = settings.HOME / dated_name("before-restore")
        with new_file(kept) as file:
            write_backup(file)
    connection.check_constraints()  # PostgreSQL empties no table while checks are pending.
    _execute(connection.ops.sql_flush(no_style(), names, allow_cascade=True))
    return kept


def _load(backup: RowFile) -> Counts:
    counts: Counts = Counter()
    for row in backup.rows(backup_tables()):
        insert(row)
        counts[label(type(row))] += 1
    if not counts:
        raise InputError("the backup holds nothing, so nothing was changed")
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), backup_tables()))
    return counts


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
