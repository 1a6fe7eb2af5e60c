import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from bt_studio.core.database import ensure_database


def test_a_database_that_newer_code_has_migrated_is_refused(db):
    ensure_database()
    MigrationRecorder(connection).record_applied("runs", "9999_later")
    with pytest.raises(ImproperlyConfigured, match=r"newer BT Studio .*runs\.9999_later"):
        ensure_database()
