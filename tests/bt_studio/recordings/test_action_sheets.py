"""Games that come and go as a CSV of actions, and the shipped examples."""

import json

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.maps.services import store_map_set
from bt_studio.projects.access import default_project
from bt_studio.recordings.models import Recording
from evolution.similarity.timeline_csv import read_timeline
from simulation.files import MapFile
from simulation.replay import Replay

HEADER = "round,player,action,arguments\n"
SHEET = HEADER + "0,red,settle,1 farm 3 4\n100,,stop,\n"
POND = MapFile(name="pond.txt", text="......\n" * 3 + "...R..\n" + "......\n" * 3 + "~~..G.\n")
EXAMPLES = "/api/recordings/examples/"


def upload(api, *texts, **fields):
    files = [SimpleUploadedFile(f"sheet{n}.csv", text.encode()) for n, text in enumerate(texts, start=1)]
    return api.post("/api/recordings/", {"files": files, **fields}, format="multipart")


def download(api, stored, **query):
    return api.get(f"/api/recordings/{stored['id']}/download/", query)


@pytest.fixture
def stored(api):
    return upload(api, SHEET, map="fords", seed=7).json()["stored"][0]


def test_the_map_and_seed_come_from_the_form(api, stored):
    document = download(api, stored).json()
    assert (document["maps"][0]["name"], document["seed"], stored["ticks"]) == ("fords.txt", 7, 100)


def test_the_map_can_be_one_of_a_set(api, project, owner):
    maps = store_map_set(project, "rts", "Mine", [POND.model_copy(update={"name": "a.txt"}), POND], owner)
    assert "choose one map" in upload(api, SHEET, map_set=maps.pk).json()["files"][0]
    [stored] = upload(api, SHEET, map_set=maps.pk, map="Pond").json()["stored"]
    assert download(api, stored).json()["maps"] == [POND.model_dump()]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"map": "frods"}, "did you mean 'fords'"),
        ({"game": "rst"}, "unknown game"),
        ({"seed": -1}, "at least 0"),
        ({"sead": 1}, "did you mean 'seed'"),
    ],
)
def test_a_wrong_choice_is_named(api, fields, said):
    [[message]] = upload(api, SHEET, **fields).json().values()
    assert said in message


def test_an_infeasible_action_is_explained_and_loses_no_other_file(api):
    too_dear = HEADER + ",,set,starting_gold 80\n,,set,farm_price 120\n0,red,settle,1 farm 3 4\n"
    report = upload(api, too_dear, SHEET, map="fords").json()
    assert [each["name"] for each in report["stored"]] == ["sheet2"]
    assert report["refused"][0]["message"] == (
        "sheet1.csv, line 4, round 0: player 1 (red) cannot settle a farm at (3, 4) from castle 1: "
        "needs 120 gold, has 80"
    )


def test_the_same_game_in_another_format_is_recognised_within_its_project(api, api_as, outsider, stored):
    assert stored["earlier_copy"] is None
    actions = download(api, stored, form="actions").getvalue().decode()
    assert upload(api, actions).json()["stored"][0]["earlier_copy"]["id"] == stored["id"]
    later = SHEET.replace("0,red", "1,red")
    assert upload(api, later, map="fords", seed=7).json()["stored"][0]["earlier_copy"] is None
    assert upload(api_as(outsider), actions).json()["stored"][0]["earlier_copy"] is None


@pytest.mark.parametrize("player", [1, 2])
def test_a_timeline_downloads_at_two_snapshots_a_second(api, stored, player):
    text = download(api, stored, form="timeline", player=player).getvalue().decode()
    timeline, replay = read_timeline(text), Replay(Recording.objects.get().document())
    assert len(timeline.snapshots) == 20
    assert np.array_equal(timeline.in_order(replay.game.features), replay.timeline(player))
    assert "this is a timeline" in upload(api, text).json()["files"][0]


def test_a_download_that_the_game_lacks_is_refused(api, recording):
    stored = {"id": recording.pk}
    assert download(api, stored, form="actions").json() == {"form": ["Pac-Man has no CSV of actions"]}
    assert "player 2" in download(api, stored, form="timeline", player=2).json()["player"][0]
    assert download(api, stored, form="xml").status_code == 400


def test_the_library_filters_by_game(client, owner, stored, recording):
    client.force_login(owner)
    shown = {game: client.get("/recordings/", {"game": game}).context["page"] for game in ("", "rts")}
    assert {game: [each.game for each in page] for game, page in shown.items()} == {
        "": ["pacman", "rts"],
        "rts": ["rts"],
    }


def test_the_socket_tells_the_story(open_socket, owner, api):
    [stored] = upload(api, SHEET, map="fords").json()["stored"]
    with open_socket(f"/ws/recordings/{stored['id']}/", owner) as socket:
        socket.send('{"type": "story"}')
        story = next(each for each in map(json.loads, socket) if each["type"] == "story")
    [[tick, player, text]] = story["actions"]
    assert (tick, player) == (0, 1)
    assert text.startswith("settle a farm at (3, 4)")
    farms = story["features"].index("farms")
    assert [columns[farms][-1] for columns in story["timelines"]] == [1, 0]


def test_an_example_is_added_once(api):
    example = api.get(EXAMPLES).json()[-1]
    first, again = api.post(EXAMPLES, example), api.post(EXAMPLES, example)
    assert (first.status_code, again.status_code) == (201, 200)
    assert Recording.objects.get().name == again.json()["name"] == example["name"]
    assert "unknown example" in api.post(EXAMPLES, example | {"name": "none"}).json()["name"][0]


def test_only_writers_add_examples(api, api_as, project, viewer, outsider):
    example = api.get(EXAMPLES).json()[-1]
    responses = [
        api_as(user).post(EXAMPLES, example | {"project": project.pk}) for user in (viewer, outsider)
    ]
    assert [each.status_code for each in responses] == [403, 400]
    assert api_as(outsider).post(EXAMPLES, example).json()["project"] == default_project(outsider).pk
    assert not project.recordings.exists()
