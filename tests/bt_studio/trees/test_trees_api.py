import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.trees.models import NamedTree
from simulation.trees import parse_text, to_json, to_text


@pytest.fixture
def hand(tiny_spec):
    game = tiny_spec.load_game()
    return game.built_in_trees()[game.baseline]


@pytest.fixture
def new_tree(hand):
    return {"game": "pacman", "name": "Mine", "tree": to_text(hand), "note": "First"}


def test_saving_adds_a_version_and_keeps_the_old(api, api_as, teammate, new_tree, hand):
    url = f"/api/trees/{api.post('/api/trees/', new_tree).json()['id']}/"
    leaf = parse_text(f"# Why\n{list(hand.walk())[-1].name}")
    assert api_as(teammate).post(f"{url}versions/", {"tree": to_json(leaf)}).status_code == 201

    versions = api.get(f"{url}versions/").json()["results"]
    assert [(each["number"], each["created_by"], each["note"]) for each in versions] == [
        (1, "owner", "First"),
        (2, "teammate", ""),
    ]
    assert api.get(url).json()["latest"]["text"] == to_text(leaf)
    assert api.get(f"{url}versions/1/").json()["tree"] == to_json(hand)
    assert api.put(f"{url}versions/1/", new_tree).status_code == 405
    assert api.get("/api/trees/?name=Mine").json()["results"][0]["version_count"] == 2


def test_a_name_is_never_overwritten(api, new_tree):
    api.post("/api/trees/", new_tree)
    assert "already" in api.post("/api/trees/", new_tree).json()["name"][0]


@pytest.mark.parametrize(
    ("tree", "message"),
    [("selector\n  wait(\n", "line 2, column 8"), ({}, "missing"), ("wait # \0", "not allowed")],
)
def test_an_unreadable_tree_is_explained_and_not_stored(api, new_tree, tree, message):
    response = api.post("/api/trees/", new_tree | {"tree": tree})
    assert response.status_code == 400
    assert message in response.json()["tree"][0]
    assert not NamedTree.objects.exists()


def test_a_tree_that_cannot_run_is_stored_with_the_reason(api, new_tree):
    latest = api.post("/api/trees/", new_tree | {"tree": "selector\n  sequense\n"}).json()["latest"]
    assert latest["problem"]["line"] == 2
    assert "did you mean 'sequence'" in latest["problem"]["cause"]


def test_the_second_of_two_savers_is_told_and_both_are_kept(api, api_as, teammate, new_tree):
    url = f"/api/trees/{api.post('/api/trees/', new_tree).json()['id']}/"
    first = api_as(teammate).post(f"{url}versions/", {"tree": "selector\n fail\n wait", "base": 1}).json()
    second = api.post(f"{url}versions/", {"tree": "selector\n succeed\n wait", "base": 1}).json()

    assert first["missed"] == []
    assert [(each["number"], each["created_by"]) for each in second["missed"]] == [(2, "teammate")]
    assert [tuple(line.values()) for line in api.get(f"{url}diff/").json()["lines"]] == [
        ("same", 1, 1, "selector"),
        ("removed", 2, None, "  fail"),
        ("added", None, 2, "  succeed"),
        ("same", 3, 3, "  wait"),
    ]
    lines = api.get(f"{url}diff/?old=3&new=1").json()["lines"]
    assert [line["text"] for line in lines if line["new"]] == new_tree["tree"].splitlines()
    assert api.get(f"{url}diff/?old=9").status_code == 404


def test_renaming_never_takes_another_trees_name(api, new_tree):
    api.post("/api/trees/", new_tree)
    url = f"/api/trees/{api.post('/api/trees/', new_tree | {'name': 'Other'}).json()['id']}/"
    assert "already" in api.patch(url, {"name": "Mine"}).json()["name"][0]
    assert api.patch(url, {"name": "Better"}).json()["name"] == "Better"
    assert "no game" in api.patch(url, {"game": ""}).json()["latest"]["problem"]["cause"]


def upload(api, name, data):
    return api.post("/api/trees/import/", {"file": SimpleUploadedFile(name, data)}, format="multipart")


def test_an_import_finds_its_game_and_a_free_name(api, new_tree):
    text = new_tree["tree"]
    saved = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig")]
    trees = [upload(api, "bot.bt", data).json() for data in saved]
    assert [(each["name"], each["game"], each["latest"]["text"]) for each in trees] == [
        ("bot", "pacman", text),
        ("bot (2)", "pacman", text),
    ]
    assert "bad.bt, line 1" in upload(api, "bad.bt", b"wait(").json()["non_field_errors"][0]


def test_viewers_cannot_import(api_as, viewer):
    assert upload(api_as(viewer), "bot.bt", b"wait").status_code == 403


def test_the_library_is_searched_by_name_note_and_node(client, api, owner, new_tree):
    api.post("/api/trees/", new_tree | {"tree": "succeed"})
    client.force_login(owner)
    for search, count in ("mine", 1), ("first", 1), ("SUCCEED", 1), ("absent", 0):
        assert len(client.get("/trees/", {"q": search}).context["rows"]) == count
