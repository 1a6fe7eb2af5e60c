import json
import subprocess
import sys

import pytest

from bt_studio.maps.services import store_map_set
from bt_studio.recordings.models import Recording
from bt_studio.trees.models import NamedTree
from simulation.games import game_names, load_game
from simulation.heat import heat_map
from simulation.trees import compile_tree, to_json, to_text

TEXT = "selector\n  moveToEatAnyPill\n  moveTowardsGhost\n"


def store_version(project, text=TEXT, game="pacman", name="Ours"):
    named = NamedTree.objects.create(project=project, game=game, name=name)
    return named.versions.create(number=1, size=3, text=text)


@pytest.fixture
def version(project):
    return store_version(project)


def test_a_version_plays_on_the_chosen_seed_opponent_and_maps(api, owner, project, version):
    maps = load_game("pacman").maps[2:3]
    map_set = store_map_set(project, "pacman", "Third", maps, owner)
    choice = {"tree_version": version.pk, "seed": 9, "opponent": "Random", "map_set": map_set.pk}
    saved = api.post("/api/recordings/play/", choice).json()
    game = load_game("pacman", maps=maps)
    [outcome] = game.play(compile_tree(game.read_tree(TEXT), game.vocabulary), game.scenarios([9], "random"))
    assert (saved["score"], saved["ticks"]) == (outcome["score"], outcome["ticks"])
    assert saved["name"] == "Ours, version 1, seed 9"


@pytest.mark.parametrize("name", game_names())
def test_a_built_in_tree_plays_on_the_last_map_and_side(name, client, api, owner, project, open_socket):
    game = load_game(name)
    tree, side = game.built_in_trees()[game.baseline], 1 + game.has_winner
    last = game.map_choices() - 1
    choice = {"game": name, "tree": game.baseline, "map": game.maps[last].name, "side": side}
    api.post("/api/recordings/play/", choice)
    document = Recording.objects.get().document()
    assert (document.maps, document.players[side - 1].tree) == (game.maps_played(last), to_text(tree))
    client.force_login(owner)
    assert client.get("/watch/download/", choice).getvalue() == document.to_bytes()
    with open_socket(client.get("/watch/", choice).context["socket"], owner) as socket:
        opening = next(each for each in map(json.loads, socket) if each["type"] != "waiting")
    assert opening["result"] == document.result.model_dump()
    assert {each["player"]: each["tree"] for each in opening["trees"]}[side] == to_json(tree)


def test_a_wrong_choice_is_explained(client, owner, project, version):
    client.force_login(owner)
    wrong = {
        "tree": ("hnad", "hand"),
        "game": ("chess", "chess"),
        "opponent": (f"version:{version.pk}", "the opponent should be a tree for"),
        "map_set": (99, "no map set 99"),
        "map": ("atlantis", "atlantis"),
        "side": (2, "only be player 1"),
        "tree_version": ("9" * 30, "should be at most"),
    }
    for field, (value, said) in wrong.items():
        for path in ("/watch/", "/watch/download/"):
            page = client.get(path, {"game": "pacman", field: value})
            assert (page.status_code, page.context["error"].field) == (400, field)
            assert said in page.text
    for game, said in (("pacman", "Foreign, version 1, line 1"), ("", "belongs to no game")):
        foreign = store_version(project, "OpenDoor\n", game, "Foreign")
        assert said in client.get("/watch/", {"tree_version": foreign.pk}).text


def test_heat_comes_for_each_kind_of_tree(api, version, recording, finished_run):
    def ask(**choice):
        return api.get("/api/heat/", {"games": 3} | choice).json()

    def counts(game, tree, opponent=None):
        return heat_map(game, tree, game.scenarios([1, 2, 3], opponent)).counts.tolist()

    game, short = load_game("pacman"), load_game("pacman", {"tick_limit": 500})
    hand, heat = game.built_in_trees()["hand"], ask(tree_version=version.pk)
    assert heat["counts"] == counts(game, game.read_tree(TEXT))
    assert (heat["games"], heat["unreachable"], heat["unused"]) == (3, [2], [])
    assert ask(game="pacman", tree="hand", opponent="random")["counts"] == counts(game, hand, "random")
    assert ask(recording=recording.pk)["counts"] == counts(short, hand, "random")
    individual = finished_run.generations.get(number=2).unpack().individuals[0].tree
    expected = counts(finished_run.read_spec().load_game(), individual)
    assert ask(run=finished_run.pk, generation=2, individual=1)["counts"] == expected
    assert list(ask(recording=recording.pk, player=2)) == ["player"]
    assert list(ask(recording=recording.pk, games=1_001)) == ["games"]
    assert list(ask(run=finished_run.pk, opponent="random")) == ["opponent"]
    for ambiguous in ({}, {"recording": recording.pk, "tree_version": version.pk}):
        assert "give one of" in ask(**ambiguous)["non_field_errors"][0]


def test_other_projects_trees_stay_private(
    api_as, client, open_socket, outsider, viewer, version, recording, finished_run
):
    project = recording.project
    map_set = store_map_set(project, "pacman", "Secret", load_game("pacman").maps, viewer)
    built_in = {"game": "pacman", "tree": "hand"}
    trees = [{"tree_version": version.pk}, built_in | {"project": project.pk}]
    for user, reading, writing in ((outsider, 404, 404), (viewer, 200, 403)):
        client.force_login(user)
        for choice in trees:
            assert {client.get(path, choice).status_code for path in ("/watch/", "/watch/download/")} == {
                reading
            }
            assert api_as(user).post("/api/recordings/play/", choice).status_code == writing
        for choice in (*trees, {"recording": recording.pk}, {"run": finished_run.pk}):
            assert client.get("/api/heat/", choice | {"games": 1}).status_code == reading
    own = outsider.memberships.get().project_id
    for query in (f"tree_version={version.pk}", f"opponent=version:{version.pk}", f"map_set={map_set.pk}"):
        with open_socket(f"/ws/projects/{own}/watch/?{query}", outsider) as socket:
            assert "this project has no" in json.loads(socket.recv(timeout=30))["message"]


def test_loading_the_models_does_not_import_numba():
    script = "import django, sys; django.setup(); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_heat_comes_for_either_tree_of_a_duel(api, project):
    trees = load_game("rts").built_in_trees()
    choice = {"game": "rts", "tree": "t_a", "opponent": "t_b", "side": 2, "games": 1}
    for player, name in (("", "t_a"), (2, "t_a"), (1, "t_b")):
        assert len(api.get("/api/heat/", choice | {"player": player}).json()["counts"]) == trees[name].size
