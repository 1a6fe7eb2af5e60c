"""Real outages of the test's database. tests/deployment has those that need processes."""

import errno
from contextlib import contextmanager

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.test import Client
from django.utils.html import escape

from bt_studio.cluster.leases import MAX_CRASHES
from bt_studio.cluster.models import Worker
from bt_studio.cluster.workers import this_worker
from bt_studio.core import outages
from bt_studio.runs.models import Generation, Run, Status
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.runs.tasks import advance_run
from bt_studio.serving.worker import registered
from tests.working import advance_next

pytestmark = pytest.mark.django_db(transaction=True)


FULL = outages.DATABASE_FULL if connection.vendor == "postgresql" else outages.DISK_FULL


def fill_the_disk():
    """Has the database itself raise its error for a full disk."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
        cursor.execute("PRAGMA temp.max_page_count = 2")
        cursor.execute("CREATE TEMP TABLE ballast AS SELECT zeroblob(1000000)")


@contextmanager
def no_room_for(statement, times=10**6):
    """Queries that start so fail, and smaller writes go through: the kind of fullness that misleads most."""
    left = [times]

    def refuse(execute, sql, *arguments):
        if sql.startswith(statement) and left[0]:
            left[0] -= 1
            fill_the_disk()
        return execute(sql, *arguments)

    with connection.execute_wrapper(refuse):
        yield


def task_for(run):
    return run.pk, Run.objects.get(pk=run.pk).waiting_since.isoformat()


def test_a_task_that_meets_an_outage_is_retried(queued_run, tiny_spec, assert_as_if_alone):
    with no_room_for('UPDATE "runs_run"', times=2):
        advance_run.apply(task_for(queued_run))
    assert_as_if_alone(queued_run, tiny_spec)


def test_a_full_disk_holds_a_run_up_visibly_and_never_fails_it(
    queued_run, tiny_spec, api, add_worker, assert_as_if_alone
):
    with no_room_for('INSERT INTO "runs_generation"'):
        for _ in range(MAX_CRASHES + 1):
            with pytest.raises(OperationalError):
                advance_run(*task_for(queued_run))
    assert this_worker.row.trouble == FULL
    add_worker(trouble=this_worker.row.trouble)
    shown = api.get(f"/api/runs/{queued_run.pk}/").json()
    assert (shown["status"], shown["generations_done"]) == ("running", 0)
    assert shown["waiting_for"]["reason"] == "storage"
    advance_next()
    assert this_worker.row.trouble == ""
    assert_as_if_alone(queued_run, tiny_spec)


def test_a_command_waits_an_outage_out(project, tiny_spec, monkeypatch, assert_as_if_alone):
    monkeypatch.setattr(outages, "_RETRY_SECONDS", 0)
    run = start_run(project, tiny_spec, in_terminal=True)
    with no_room_for('INSERT INTO "runs_generation"', times=MAX_CRASHES + 1):
        run_in_terminal(run, lambda _: None)
    assert_as_if_alone(run, tiny_spec)


def test_pages_the_api_and_commands_name_the_outage(api, owner):
    browser = Client(raise_request_exception=False)
    browser.force_login(owner)
    api.raise_request_exception = False
    with no_room_for("SELECT"):
        page, answer, ready = browser.get("/"), api.get("/api/runs/"), Client().get("/health/ready/")
        assert Client().get("/health/live/").status_code == 200
    assert (page.status_code, answer.status_code, ready.status_code) == (503, 503, 503)
    assert f"<h1>{escape(FULL)}</h1>" in page.text
    assert answer.json()["detail"].startswith(FULL)
    assert ready.json()["database"] == FULL
    with no_room_for("INSERT"), pytest.raises(CommandError, match=f"^{FULL}"):
        call_command("token")


def test_a_fault_of_ours_is_no_outage(queued_run, monkeypatch):
    def bad_query(*_, **__):
        connection.cursor().execute("SELECT * FROM nowhere")

    monkeypatch.setattr(Generation, "save", bad_query)
    advance_next()
    assert Run.objects.get().status == Status.FAILED


def test_which_errors_are_outages():
    assert outages.outage(OSError(errno.ENOSPC, "No space left on device")) == outages.DISK_FULL
    assert outages.outage(OperationalError("connection refused")) == outages.DATABASE_LOST
    assert outages.outage(FileNotFoundError(errno.ENOENT, "No such file")) is None


def test_a_worker_that_meets_an_outage_as_it_starts_waits_it_out(transactional_db):
    with no_room_for('INSERT INTO "runs_worker"', times=1), registered():
        assert Worker.count_alive() == 1
