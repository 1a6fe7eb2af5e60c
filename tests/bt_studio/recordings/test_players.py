"""Whose games they are, and the maps that come with them."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from bt_studio.maps.models import MapSet
from bt_studio.play.saving import Progress, claim, save_progress
from bt_studio.play.starting import start_game
from bt_studio.recordings.choices import offered_recordings
from bt_studio.recordings.models import Recording
from bt_studio.recordings.summary import summary
from simulation.games import load_game
from simulation.live.director import Director

FIRST_VERSION = Path(__file__).parents[2] / "formats/0.1.0"
BOTH = b"""round,player,action,arguments
,,map,fords
,,set,starting_gold 5000
0,red,upgrade,1
5,green,upgrade,1
60,,stop,
"""


def post(api, files, path="", **fields):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return api.post(f"/api/recordings/{path}", {"files": uploads, **fields}, format="multipart")


def in_folder(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def players(pk):
    return [(each.name, each.kind) for each in Recording.objects.get(pk=pk).document().players]


def test_one_name_goes_to_all_the_files_and_into_their_downloads(api):
    files = {"one.csv": BOTH, "two.csv": BOTH.replace(b"5,green", b"6,green")}
    stored = post(api, files, player=" Ann ", side=2).json()["stored"]
    assert [(each["player"], each["side"], each["map_name"]) for each in stored] == [("Ann", 2, "fords")] * 2
    again = post(api, {"again": api.get(f"/api/recordings/{stored[0]['id']}/download/").getvalue()})
    assert players(again.json()["stored"][0]["id"]) == [("red", "imported"), ("Ann", "human")]


def test_the_name_and_a_mistaken_side_can_be_changed(api):
    pk = post(api, {"one.csv": BOTH}, player="An").json()["stored"][0]["id"]
    assert api.patch(f"/api/recordings/{pk}/", {"player": "Ann"}).json()["player"] == "Ann"
    assert api.patch(f"/api/recordings/{pk}/", {"player": "Ann", "side": 2}).json()["side"] == 2
    assert players(pk) == [("Player 1", "imported"), ("Ann", "human")]


def test_a_tree_that_is_renamed_stays_a_tree(api, recording):
    api.patch(f"/api/recordings/{recording.pk}/", {"player": "Ann"})
    assert players(recording.pk)[0] == ("Ann", "tree")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"side": 2}, "Give the name"),
        ({"player": "Ann", "side": 2}, "only be player 1"),
        ({"player": ""}, "player"),
    ],
)
def test_a_refused_change_changes_nothing(api, recording, asked, cause):
    answer = api.patch(f"/api/recordings/{recording.pk}/", asked | {"name": "Other"})
    assert (answer.status_code, cause in answer.text) == (400, True)
    assert Recording.objects.get().name == recording.name
    assert Recording.objects.get().document() == recording.document()


def test_a_live_game_is_empty_until_its_person_acts_and_keeps_their_new_name(api, project, owner):
    game, holder = start_game(project, owner, {"game": "rts", "side": 2, "opponent": "rush"}), uuid4()
    director = Director(claim(owner, game.pk, holder, by_force=True).script())
    director.advance(300)
    save_progress(owner, game.pk, holder, Progress.of(director))
    assert Recording.objects.get().action_counts[0] > 0
    assert offered_recordings(project, "rts") == []

    api.patch(f"/api/recordings/{game.pk}/", {"player": "Ann"})
    action = next(each for each in director.match.legal_actions(2) if each.name == "settle")
    director.post(2, action.name, action.args)
    save_progress(owner, game.pk, holder, Progress.of(director))
    assert [(each["player"], each["side"]) for each in offered_recordings(project, "rts")] == [("Ann", 2)]


def test_copies_are_offered_as_one_game(api, project):
    files = {"a": BOTH, "b": BOTH.replace(b"0,red", b"1,red"), "c": gzip.compress(BOTH + b",,seed,4\n")}
    a, b, c = (each["id"] for each in post(api, files).json()["stored"])
    assert {each["id"]: each["first_copy"] for each in offered_recordings(project, "rts")} == {
        a: a,
        b: b,
        c: a,
    }


def test_maps_are_told_from_games_kept_once_and_then_found_unasked(api, shared):
    mazes, game = (
        in_folder(shared / "pacman/mazes"),
        {"game.txt": (shared / "pacman/replays/public-1970.txt").read_bytes()},
    )
    assert "does not hold its mazes" in post(api, game).text
    for _ in range(2):
        assert post(api, game | mazes | {"one.csv": BOTH}, "maps/").json()["files"] == list(mazes)
    assert [(each.game, each.name) for each in MapSet.objects.all()] == [("pacman", "Maps a to d")]
    assert post(api, game).json()["stored"][0]["map_name"] == "a to d"


def test_a_list_of_actions_is_never_put_on_a_map_unasked(api):
    own = {"own.txt": load_game("rts").built_in_map("fords").text.encode()}
    assert post(api, own, "maps/").json()["offer"]["maps"] == ["own"]
    assert "unknown map" in post(api, {"one.csv": BOTH.replace(b"fords", b"other")}).text


def test_rows_of_the_first_version_get_their_summary(db):
    call_command("restore", FIRST_VERSION / "installation.btbackup")
    assert Recording.with_binned.exists()
    for each in Recording.with_binned.all():
        assert summary(each.document()).items() <= vars(each).items()


def test_a_database_of_the_first_version_gets_its_summaries(tmp_path):
    database = tmp_path / "studio.sqlite3"
    database.write_bytes(gzip.decompress((FIRST_VERSION / "studio.sqlite3.gz").read_bytes()))
    migrating = [sys.executable, "-m", "bt_studio", "backup", tmp_path / "unused"]
    subprocess.run(migrating, env=os.environ | {"BT_STUDIO_HOME": str(tmp_path)}, check=True)
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute("SELECT map_name, action_counts FROM recordings_recording").fetchall()
    assert {(bool(name), len(json.loads(counts))) for name, counts in rows} == {(True, 2)}
