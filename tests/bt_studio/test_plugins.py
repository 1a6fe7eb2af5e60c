"""Other packages' games, and Gymnasium's, through the API and the pages."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.runs.models import Run
from evolution.spec import RunSpec
from simulation.games import load_game
from simulation.gym.policy import ALLOWING
from simulation.replay import record
from tests.working import work_until_idle

pytestmark = pytest.mark.usefixtures("sample_games")
TINY = {"population": 4, "generations": 1, "games": 2}


def upload(api, path, field, name, data):
    return api.post(path, {field: [SimpleUploadedFile(name, data)]}, format="multipart")


def test_a_game_that_kills_its_process_fails_only_its_own_run(api, client, owner):
    asked = [("faulty", {"fault": "kill"}), ("faulty", {}), ("walk", {"tick_limit": 20})]
    for game, rules in asked:
        assert api.post("/api/runs/", {"game": game, "settings": TINY | rules}).status_code == 201
    work_until_idle()
    killed, *others = Run.objects.order_by("pk")
    assert [each.status for each in (killed, *others)] == ["failed", "finished", "finished"]
    assert "the game 'faulty' failed: its process was killed" in killed.error
    client.force_login(owner)
    for path in (killed.get_absolute_url(), "/runs/new/", "/trees/", "/recordings/", "/maps/", "/mimic/new/"):
        assert client.get(path).status_code == 200, path


def test_a_game_that_cannot_be_loaded_is_named(api, client, owner, queued_run):
    assert "unloadable" not in [each["name"] for each in api.get("/api/games/").json()]
    assert "'unloadable' cannot be loaded" in api.get("/api/games/unloadable/").json()["detail"]
    assert "'unloadable' cannot be loaded" in api.post("/api/runs/", {"game": "unloadable"}).json()["game"][0]
    Run.objects.update(game="unloadable")
    client.force_login(owner)
    page = client.get(queued_run.get_absolute_url())
    assert (page.status_code, b"cannot be loaded" in page.content) == (409, True)
    assert client.get("/").status_code == 200


def test_an_uploaded_recording_is_mimicked(api):
    game = load_game("walk", {"tick_limit": 90})
    data = record(game, game.read_tree("follow"), game.scenarios([4])).to_bytes()
    (stored,) = upload(api, "/api/recordings/", "files", "mine.json", data).json()["stored"]
    asked = {"sources": [{"recording": stored["id"]}], "settings": {"population": 6, "generations": 1}}
    run = api.post("/api/mimic/", asked).json()
    work_until_idle()
    assert api.get(f"/api/mimic/{run['id']}/bot/").json()["held_out"]["tree"]["share"] == 1


def test_nothing_from_the_web_names_an_environment_that_is_not_allowed(api, monkeypatch):
    monkeypatch.setenv(ALLOWING, "CartPole-v1")
    name = "gym:CartPole-v1"
    run = api.post("/api/runs/", {"game": name, "settings": TINY}).json()
    archive = api.get(f"/api/archives/runs/{run['id']}/").getvalue()
    assert api.get(f"/api/games/{name}/").status_code == 200
    spec = RunSpec.build(game=name)
    recording = {"game": name, "settings": {}, "maps": spec.model_dump()["maps"], "seed": 0}
    recording |= {"players": [{"name": "", "kind": "imported"}] * 2, "result": {"ticks": 0}}

    monkeypatch.setenv(ALLOWING, "")
    refusals = [
        api.post("/api/runs/", {"game": name}),
        api.post("/api/trees/", {"game": name, "name": "Mine", "tree": "push_left"}),
        upload(api, "/api/recordings/", "files", "game.json", json.dumps(recording).encode()),
        upload(api, "/api/archives/", "file", "run.zip", archive),
        api.get(f"/api/games/{name}/"),
    ]
    assert [each.status_code for each in refusals] == [400, 400, 400, 400, 404]
    assert all(name in each.content.decode() for each in refusals)
    assert Run.objects.count() == 1


def test_the_new_run_page_says_when_it_cannot_offer_the_game_asked_for(client, owner):
    client.force_login(owner)
    assert b"did not load" in client.get("/runs/new/?game=unloadable").content
    assert b"did not load" not in client.get("/runs/new/?game=rts").content
