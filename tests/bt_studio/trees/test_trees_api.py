import pytest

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
    [("selector\n  sequense\n", "line 2"), ("selektor\n  x\n", "did you mean 'selector'"), ({}, "missing")],
)
def test_a_bad_tree_is_explained_and_not_stored(api, new_tree, tree, message):
    response = api.post("/api/trees/", new_tree | {"tree": tree})
    assert response.status_code == 400
    assert message in response.json()["tree"][0]
    assert not NamedTree.objects.exists()
