"""Getting the database ready, and what differs between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.signals import request_finished
from django.db import ProgrammingError, connection, transaction
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock


def ensure_database() -> None:
    """Apply any migrations that are due. Commands call it, since any may be the first ever run."""
    try:
        connection.ensure_connection()
    except ProgrammingError as error:
        raise ImproperlyConfigured(f"DATABASE_URL has an {str(error).strip()}.") from None
    with _migration_lock():
        executor = MigrationExecutor(connection)
        _refuse_newer(executor.loader)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            _migrate()


def database_name() -> str:
    """For operators, who may have left DATABASE_URL out."""
    found = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite database {found['NAME']}"
    return f"the PostgreSQL database '{found['NAME']}' on {found['HOST'] or 'this machine'}"


def _refuse_newer(loader: MigrationLoader) -> None:
    for app, name in loader.applied_migrations:
        if app in loader.migrated_apps and (app, name) not in loader.disk_migrations:
            raise ImproperlyConfigured(
                f"A newer BT Studio has changed {database_name()} ({app}.{name}). Upgrade this one, or "
                "restore an earlier backup into an empty database."
            )


def _migrate() -> None:
    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    except MigrationSchemaMissing as error:
        cause = str(error.__context__).partition("\n")[0]
        raise ImproperlyConfigured(
            f"Cannot create tables in {database_name()}: {cause}. The studio's role should own it."
        ) from None


@contextmanager
def one_at_a_time(name: str) -> Iterator[None]:
    """A transaction that waits for any other of this name, on any machine. On SQLite all of them do."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            _advisory("xact_lock", name)
        yield


def keep_connections() -> None:
    """In a server or worker: let each thread keep its connection, but for the threads of requests."""
    connection.close()
    connection.settings_dict.update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
    request_finished.connect(lambda **_: connection.close(), weak=False)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "postgresql":
        _advisory("lock", "migrate")
        try:
            yield
        finally:
            _advisory("unlock", "migrate")
    else:
        with FileLock(settings.HOME / "migrate.lock"):
            yield


def _advisory(action: str, name: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_advisory_{action}(%s)", [crc32(f"bt-studio {name}".encode())])
