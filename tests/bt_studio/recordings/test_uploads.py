import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.maps.services import store_map_set
from bt_studio.projects.access import default_project
from bt_studio.recordings.files import MAX_FILES_AN_UPLOAD
from bt_studio.recordings.models import Recording
from simulation.files import MAX_FILE_BYTES, read_maps
from simulation.replay import Replay


def upload(api, *files, **fields):
    uploads = [SimpleUploadedFile(name, data) for name, data in files]
    return api.post("/api/recordings/", {"files": uploads, **fields}, format="multipart")


def altered(document, **changes):
    return json.dumps(json.loads(document.to_bytes()) | changes).encode()


def test_plain_and_gzipped_files_come_back_as_they_went_in(api, document):
    plain, gzipped = document.to_bytes(), document.to_bytes(gzipped=True)
    response = upload(api, ("one.json", plain), ("v1.2.JSON.gz", gzipped))
    assert response.status_code == 201
    stored = response.json()["stored"]
    assert [each["name"] for each in stored] == ["one", "v1.2"]
    for each in stored:
        assert (each["ticks"], each["score"]) == (500, document.result.score)
        assert api.get(f"/api/recordings/{each['id']}/download/").getvalue() == plain


def test_one_bad_file_does_not_lose_the_others(api, document):
    good = document.to_bytes()
    response = upload(api, ("a.json", good), ("b.json", b""), ("c.json", good))
    assert response.status_code == 207
    assert response.json()["refused"] == [{"file": "b.json", "message": "b.json: the file is empty"}]
    assert sorted(Recording.objects.values_list("name", flat=True)) == ["a", "c"]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda document: b"a shopping list", "not a recording in any known format"),
        (lambda document: document.to_bytes()[:-9], "EOF"),
        (lambda document: document.to_bytes(gzipped=True)[:-99], "gzip data is damaged"),
        (lambda document: gzip.compress(b" " * (MAX_FILE_BYTES + 1), 1), "over the limit of 32 MB"),
        (lambda document: altered(document, game="pacmen"), "did you mean 'pacman'"),
        (lambda document: altered(document, result={"ticks": 500, "score": 1}), "tick 500: score"),
        (lambda document: altered(document, maps=[{"name": "m.txt", "text": "?"}]), "m.txt"),
    ],
    ids=["format", "cut", "gzip", "size", "game", "score", "map"],
)
def test_a_bad_file_is_named_with_its_cause(api, document, spoil, said):
    response = upload(api, ("game.json", spoil(document)))
    assert response.status_code == 400
    [message] = response.json()["files"]
    assert message.startswith("game.json")
    assert said in message
    assert not Recording.objects.exists()


def test_too_many_files_are_refused_together(api, document):
    response = upload(api, *[("a.json", document.to_bytes())] * (MAX_FILES_AN_UPLOAD + 1))
    assert f"at most {MAX_FILES_AN_UPLOAD}" in response.json()["files"][0]
    assert not Recording.objects.exists()


def test_a_competition_replay_needs_its_mazes_and_then_outlives_them(api, project, owner, shared):
    replay = ("starter-570.txt.gz", (shared / "pacman/replays/starter-570.txt.gz").read_bytes())
    assert "does not hold its mazes" in upload(api, replay).json()["files"][0]
    mazes = store_map_set(project, "pacman", "Competition", read_maps(shared / "pacman/mazes"), owner)
    assert upload(api, replay, map_set=mazes.pk).json()["stored"][0]["name"] == "starter-570"
    mazes.delete()
    assert Replay(Recording.objects.get().document()).recording.result.score == 570


def test_another_projects_maps_cannot_be_used(api, outsider, document):
    theirs = store_map_set(default_project(outsider), "pacman", "Theirs", document.maps, outsider)
    response = upload(api, ("a.json", document.to_bytes()), map_set=theirs.pk)
    assert response.json() == {"map_set": [f"this project has no map set {theirs.pk}"]}


def test_only_writers_upload(api_as, project, teammate, viewer, outsider, document):
    file = ("a.json", document.to_bytes())
    responses = [upload(api_as(user), file, project=project.pk) for user in (teammate, viewer, outsider)]
    assert [each.status_code for each in responses] == [201, 403, 400]
    assert Recording.objects.get().created_by == teammate
