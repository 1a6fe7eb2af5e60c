"""Requests that a worker answers, on the real broker."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event, Semaphore

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from bt_studio.celery import app
from bt_studio.cluster import computations
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Computation, Upload
from bt_studio.maps.models import MapSet
from bt_studio.recordings import heat_api
from bt_studio.runs.models import Run
from simulation.games import load_game

ARCHIVE = (Path(__file__).parents[2] / "formats" / "0.1.0" / "run.btstudio").read_bytes()


@pytest.fixture
def ask(transactional_db, project, take):
    """Makes a request on another thread. Gives the task that it sent, and a function for its answer."""

    def request(method, *arguments):
        try:
            return method(*arguments)
        finally:
            connection.close()

    def ask(*what):
        answer = pool.submit(request, *what)
        while not (task := take()):
            assert not answer.done(), answer.result().text
            Event().wait(0.01)
        return task, lambda: answer.result(timeout=120)

    with ThreadPoolExecutor() as pool:
        yield ask
        Computation.objects.all().delete()


def work(task):
    app.tasks[task[0]].run(*task[1])


def upload(name, data):
    return {"file": SimpleUploadedFile(name, data)}


def test_a_workers_heat_map_is_the_one_drawn_at_once(ask, api, monkeypatch):
    query = {"game": "planetwars", "tree": "hand", "games": 2}
    monkeypatch.setattr(heat_api, "SECONDS", 100)
    monkeypatch.setattr(heat_api, "SECONDS_HERE", 100)
    at_once = api.get("/api/heat/", query).json()
    monkeypatch.setattr(heat_api, "SECONDS_HERE", 0)
    task, answer = ask(api.get, "/api/heat/", query)
    work(task)
    assert (task[0], answer().json(), at_once["games"]) == ("draw_heat_map", at_once, 2)


def test_an_import_is_stored_once_whatever_is_doubled_or_late(ask, api):
    task, answer = ask(api.post, "/api/archives/", upload("run.btstudio", ARCHIVE), "multipart")
    stalled = Lease.claim(Computation.waiting())
    assert stalled.row.upload.data == ARCHIVE
    Computation.objects.update(lease_expires=timezone.now())
    work(task)
    stalled.carry_out(app.tasks[task[0]].work)
    work(task)
    assert (answer().status_code, answer().json()["id"]) == (201, Run.objects.get().pk)
    assert (Computation.objects.count(), Upload.objects.count()) == (0, 0)


def test_a_workers_refusal_keeps_its_place_and_stores_nothing(ask, api):
    damaged = gzip.compress(gzip.decompress(ARCHIVE).replace(b'"status":"finished"', b'"status":"odd"'))
    task, answer = ask(api.post, "/api/archives/", upload("mine.btstudio", damaged), "multipart")
    work(task)
    assert (answer().status_code, Run.objects.count()) == (400, 0)
    assert "mine.btstudio, line 2" in answer().text


def test_only_its_maker_sees_how_far_a_request_is(ask, api, api_as, teammate, monkeypatch):
    def shown(client=api):
        return client.get("/api/status/requests/").json()

    files = [SimpleUploadedFile(f"{n}.txt", load_game("planetwars").maps[0].text.encode()) for n in range(9)]
    task, answer = ask(
        api.post, "/api/maps/", {"game": "planetwars", "name": "Mine", "files": files}, "multipart"
    )
    assert shown() == [{"task": "check_map_set", "has_started": False, "done": None}]
    monkeypatch.setattr(computations, "_PROGRESS_SECONDS", -1)
    lease = Lease.claim(Computation.waiting())
    computations.Computing(lease).progress(0.25)
    assert (shown(), shown(api_as(teammate))) == ([{"task": task[0], "has_started": True, "done": 0.25}], [])
    lease.carry_out(app.tasks[task[0]].work)
    assert (answer().status_code, MapSet.objects.get().name, shown()) == (201, "Mine", [])


def test_a_request_is_answered_when_the_broker_is_lost_under_it(ask, api, monkeypatch):
    _, answer = ask(api.post, "/api/archives/", upload("run.btstudio", ARCHIVE), "multipart")
    monkeypatch.setattr(computations, "broker_answers", lambda: False)
    assert (answer().status_code, Run.objects.count()) == (201, 1)


def test_too_many_waiting_requests_are_refused(api, project, monkeypatch):
    monkeypatch.setattr(computations, "_places", Semaphore(0))
    assert api.post("/api/archives/", upload("run.btstudio", ARCHIVE), "multipart").status_code == 429
