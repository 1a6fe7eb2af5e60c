import io
import json
import uuid
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from bt_studio.cluster.models import Worker
from bt_studio.exports import backups
from bt_studio.projects.models import Project
from bt_studio.projects.services import create_project, local_user


def test_a_backup_restores_every_row_and_keeps_what_it_replaces(furnished, everything, tmp_path):
    before = everything()
    path = json.loads(call_command("backup", tmp_path, json=True))["file"]
    assert [each.stat().st_mode & 0o777 for each in tmp_path.iterdir()] == [0o600]
    create_project("Later", User.objects.create_user("later"))
    later = everything()

    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", path)
    assert everything() == later
    replaced = json.loads(call_command("restore", path, replace=True, json=True))["replaced"]
    assert everything() == before
    assert create_project("Next", local_user()).pk > furnished.pk
    call_command("restore", replaced, replace=True)
    assert everything() == later


def test_a_bad_backup_replaces_nothing(owner, pinned, altered, everything, tmp_path):
    before = everything()
    (tmp_path / "short").write_bytes((pinned / "installation.btbackup").read_bytes()[:-100])
    causes = {
        tmp_path / "short": "cut short",
        tmp_path / "absent": "cannot be read",
        pinned / "run.btstudio": "bt-studio import",
        altered(
            "installation.btbackup", "runs.tag", lambda tag: tag.update(run_id=999)
        ): "nothing was changed",
    }
    for path, cause in causes.items():
        with pytest.raises(CommandError, match=cause):
            call_command("restore", path, replace=True)
        assert everything() == before


def test_an_empty_database_is_named_and_not_backed_up(db, tmp_path):
    with pytest.raises(CommandError, match=r"database .* holds nothing; are DATABASE_URL"):
        call_command("backup", tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_write_during_a_restore_is_not_lost(transactional_db, pinned, monkeypatch):
    local_user()
    write_backup, writes = backups.write_backup, []

    def write_meanwhile():
        User.objects.create_user("meanwhile")
        connection.close()

    def copy_and_dawdle(file):
        write_backup(file)
        writes.append(elsewhere.submit(write_meanwhile))
        wait(writes, timeout=0.3)

    monkeypatch.setattr(backups, "write_backup", copy_and_dawdle)
    with ThreadPoolExecutor() as elsewhere:
        call_command("restore", pinned / "installation.btbackup", replace=True)
    writes[0].result()
    assert User.objects.filter(username="meanwhile").exists()


def test_nothing_is_restored_under_a_living_worker(db, pinned):
    Worker.objects.create(id=uuid.uuid4(), seen_at=timezone.now())
    with pytest.raises(CommandError, match="at work"):
        call_command("restore", pinned / "installation.btbackup")


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(transactional_db, monkeypatch):
    owner, stored = local_user(), backups.stored

    def write_meanwhile():
        create_project("Meanwhile", owner)
        connection.close()

    def stored_between_writes(rows):
        yield from stored(rows)
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(write_meanwhile).result()

    monkeypatch.setattr(backups, "stored", stored_between_writes)
    counts = backups.write_backup(io.BytesIO())
    assert counts["projects.project"] == counts["projects.membership"] == 1 < Project.objects.count()
