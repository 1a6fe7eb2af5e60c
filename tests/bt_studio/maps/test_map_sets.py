import gzip
import io
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.maps import services
from bt_studio.maps.models import MapSet
from simulation.games import game_class

BUILT_IN = game_class("pacman").built_in_maps()
FIRST, SECOND = (each.text.encode() for each in BUILT_IN[:2])


def upload(api, *files, **fields):
    uploads = [SimpleUploadedFile(name, data) for name, data in files]
    body = {"game": "pacman", "name": "Ours", "files": uploads, **fields}
    return api.post("/api/maps/", body, format="multipart")


def unzipped(response):
    with ZipFile(io.BytesIO(response.getvalue())) as archive:
        return [(name, archive.read(name)) for name in archive.namelist()]


@pytest.fixture
def map_set(api):
    return upload(api, ("maze10.txt", SECOND), ("maze9.txt", FIRST)).json()


def test_a_set_is_kept_in_the_natural_order_of_its_names(api, map_set):
    assert map_set["files"] == ["maze9.txt", "maze10.txt"]
    assert api.get("/api/maps/").json()["results"] == [map_set]
    download = api.get(f"/api/maps/{map_set['id']}/download/")
    assert unzipped(download) == [("maze9.txt", FIRST), ("maze10.txt", SECOND)]


def test_notes_among_the_files_are_left_out_as_in_a_folder(api):
    assert upload(api, ("SOURCE.md", b"# Credits"), ("a.txt", FIRST)).json()["files"] == ["a.txt"]


def test_the_scene_shows_the_uploaded_mazes(api, map_set):
    built_in = api.get("/api/maps/built-in/pacman/scene/").json()["mazes"]
    uploaded = api.get(f"/api/maps/{map_set['id']}/scene/").json()["mazes"]
    assert [maze["edges"] for maze in uploaded] == [maze["edges"] for maze in built_in[:2]]


def test_built_in_maps_download(api):
    files = unzipped(api.get("/api/maps/built-in/pacman/download/"))
    assert files == [(each.name, each.text.encode()) for each in BUILT_IN]
    assert api.get("/api/maps/built-in/chess/download/").status_code == 404


@pytest.mark.parametrize("saved", [b"\xef\xbb\xbf" + FIRST.replace(b"\n", b"\r\n"), gzip.compress(FIRST)])
def test_files_are_read_as_people_save_them(api, saved):
    assert upload(api, ("a.txt", saved)).status_code == 201
    assert MapSet.objects.get().maps[0].text == FIRST.decode()


def test_the_competitions_mazes_load(api, shared):
    files = [(path.name, path.read_bytes()) for path in (shared / "pacman/mazes").iterdir()]
    assert upload(api, *files).json()["files"] == ["a.txt", "b.txt", "c.txt", "d.txt"]


@pytest.mark.parametrize(
    ("files", "fields", "said"),
    [
        ([("a.txt", FIRST), ("b.txt", FIRST.replace(b"#.", b"#?", 1))], {}, "b.txt, line 3"),
        ([("a.txt", b"")], {}, "a.txt"),
        ([("a.txt", b"\x89PNG\x81")], {}, "not text in UTF-8"),
        ([("a.txt", b"#" * (2**20 + 1))], {}, "at most"),
        ([("a.txt", FIRST), ("a.txt", SECOND)], {}, "2 files are called 'a.txt'"),
        ([("a.txt", FIRST)], {"game": "pacmen"}, "did you mean 'pacman'"),
        ([("a.txt", FIRST)], {"name": " "}, "is missing"),
        ([], {}, "files"),
    ],
    ids=["sign", "empty", "encoding", "size", "twins", "game", "name", "none"],
)
def test_a_bad_set_is_explained_and_not_stored(api, files, fields, said):
    response = upload(api, *files, **fields)
    assert response.status_code == 400
    assert said in response.text
    assert not MapSet.objects.exists()


def test_a_set_has_a_total_size_limit(api, monkeypatch):
    monkeypatch.setattr(services, "MAX_MAP_SET_BYTES", len(FIRST) + 1)
    assert "may hold up to" in upload(api, ("a.txt", FIRST), ("b.txt", SECOND)).json()["files"][0]


def test_a_name_is_not_reused(api, map_set):
    assert "already" in upload(api, ("a.txt", SECOND)).json()["name"][0]
    assert api.get("/api/maps/").json()["results"] == [map_set]


def test_an_editor_deletes(api_as, teammate, map_set):
    assert api_as(teammate).delete(f"/api/maps/{map_set['id']}/").status_code == 204
    assert not MapSet.objects.exists()


def test_the_page_shows_each_user_their_share(client, owner, viewer, outsider, map_set):
    assert client.get("/maps/").status_code == 302
    for user, sees, deletes in [(owner, True, True), (viewer, True, False), (outsider, False, False)]:
        client.force_login(user)
        page = client.get("/maps/").text
        assert BUILT_IN[0].name in page
        assert ("maze10.txt" in page, "data-delete" in page) == (sees, deletes)
