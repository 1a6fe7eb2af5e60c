"""The status page and its endpoint, health, and workers that refuse."""

import time

import pytest
from celery.contrib.testing.worker import start_worker
from django.test import Client

from bt_studio import celery
from bt_studio.cluster import rules
from bt_studio.cluster.models import Rules, Worker
from bt_studio.cluster.workers import this_worker
from bt_studio.runs.models import Run, Status
from bt_studio.runs.services import start_run
from bt_studio.serving.worker import sweep
from tests.working import advance_next


def page_of(user):
    client = Client()
    client.force_login(user)
    return client.get("/status/").text


def test_other_projects_work_is_counted_but_not_named(
    project, owner, outsider, tiny_spec, add_worker, api_as
):
    run = start_run(project, tiny_spec, name="Secret plan")
    add_worker(name="box:1", task="run", run_id=run.pk, games_per_second=1200)
    add_worker(name="box:2", task="helping", run_id=run.pk, games_per_second=34)
    own, foreign = (api_as(user).get("/api/status/").json() for user in (owner, outsider))
    assert own["games_per_second"] == foreign["games_per_second"] == 1234
    assert [each["run"] for each in own["workers"] + foreign["workers"]] == [run.pk, run.pk, None, None]
    assert [(row["project"], row["name"], row["waiting"]) for row in own["queue"] + foreign["queue"]] == [
        (project.pk, project.name, 1),
        (None, "Other projects", 1),
    ]
    assert "Secret plan" in page_of(owner)
    page = page_of(outsider)
    assert "1,234" in page
    assert "Secret plan" not in page
    assert project.name not in page


def test_a_worker_reports_the_games_that_it_plays(queued_run, one_generation_a_slice, api):
    advance_next()
    this_worker.report()
    row = Worker.objects.get()
    assert (row.task, row.run_id) == ("run", queued_run.pk)
    assert row.games_per_second > 0


def test_health_needs_no_signing_in_and_says_what_is_missing(client, add_worker):
    assert client.get("/health/live/").json() == {"status": "ok"}
    answer = client.get("/health/ready/")
    assert (answer.status_code, answer.json()["status"]) == (200, "degraded")
    assert answer.json()["workers"] == "No worker is up"
    add_worker()
    assert set(client.get("/health/ready/").json().values()) == {"ok"}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("game", "why"), [("pacman", rules.DIFFERENT), ("absent", rules.MISSING)])
def test_a_worker_refuses_a_game_that_differs_or_is_missing(
    game, why, queued_run, owner, api, add_worker, caplog
):
    caplog.set_level("WARNING")  # An earlier test's Celery worker may have raised it.
    Run.objects.update(game=game)
    Rules.objects.create(game=game, digest="the web server's")
    sweep()
    advance_next()
    assert Run.objects.get().status == Status.QUEUED
    assert f"refuses work, since here {game} {why}" in caplog.text
    add_worker(refusals=this_worker.row.refusals)
    assert f"{game} {why}" in page_of(owner)
    assert api.get(f"/api/runs/{queued_run.pk}/").json()["waiting_for"]["reason"] == "rules"


def test_serve_overrules_and_a_worker_does_not(db):
    Rules.objects.create(game="pacman", digest="older")
    rules.declare_rules(overrule=False)
    assert rules.refusals() == {"pacman": rules.DIFFERENT}
    rules.declare_rules(overrule=True)
    assert rules.refusals() == {}


def test_a_message_on_the_broker_is_enough_to_wake_a_worker(transactional_db, project, tiny_spec, add_worker):
    add_worker()
    with start_worker(celery.app, perform_ping_check=False, shutdown_timeout=120):
        run = start_run(project, tiny_spec)
        deadline = time.monotonic() + 120
        while Run.objects.active().exists() and time.monotonic() < deadline:
            time.sleep(0.05)
    run.refresh_from_db()
    assert run.status == Status.FINISHED
