from pathlib import Path

import pytest
from django.core.management import call_command

from bt_studio.arena.models import Arena
from bt_studio.history.repeating import run_again
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.trees.services import create_tree
from simulation.games import load_game

SMALL = {"population": 4, "generations": 3, "games": 2, "turn_limit": 60}


def finish(answer):
    assert answer.status_code == 201, answer.content
    Run.objects.filter(pk=answer.json()["id"]).update(in_terminal=True)
    return run_in_terminal(Run.objects.get(pk=answer.json()["id"]), lambda _: None, threads=1)


@pytest.fixture
def start(api):
    def start(settings=(), **more):
        body = {"game": "planetwars", "map_range": "1-3", "test_map_range": "4-6"} | more
        return api.post("/api/runs/", body | {"settings": SMALL | dict(settings)}, format="json")

    return start


def test_a_duel_plays_itself_by_default_and_can_be_run_again_against_one_bot(api, start, owner):
    run = finish(start())
    league = api.get(f"/api/leagues/{run.pk}/").json()
    assert (run.opponent, league["reviews"][0]["shares"]) == ("self", {"champion 1": 1})
    best = api.get(f"/api/runs/{run.pk}/generations/3/").json()["best"]
    assert (best["origin"], best["text"]) == ("result", league["members"][-1]["text"])
    assert run_again(run, owner).read_spec() == run.read_spec()
    fixed = run_again(run, owner, opponent="rage")
    assert fixed.objective_name == "score"
    assert run_again(fixed, owner, opponent="self").read_spec().rivals == run.read_spec().rivals


def test_a_ladder_against_a_library_tree_is_saved_once_and_sent_to_the_arena(api, start, project, owner):
    ghost = create_tree(project, "planetwars", "Ghost", load_game("planetwars").load_tree("hand"), owner)
    run = finish(start({"ladder": 3}, opponent=f"version:{ghost.versions.get().pk}"))
    assert run.read_spec().rivals[0].tree == ghost.versions.get().text
    url = f"/api/ladders/{run.pk}/"
    assert [each["tree_version"] for each in api.get(url).json()["levels"]] == [None] * 3
    saved = api.post(f"{url}save/").json()
    assert all(each["tree_version"] for each in saved["levels"])
    assert len(api.post(f"{url}arena/").json()["players"]) == 3
    assert (api.get(url).json(), project.trees.count()) == (saved, 4)


def test_another_projects_tree_is_no_opponent(start, outsider):
    tree = load_game("planetwars").load_tree("hand")
    theirs = create_tree(outsider.memberships.get().project, "planetwars", "Theirs", tree, outsider)
    assert "no tree version" in start(opponent=f"version:{theirs.versions.get().pk}").json()["opponent"][0]


def test_a_weakness_comes_with_a_game_that_the_counter_bot_wins(api, client, owner):
    asked = {"game": "planetwars", "tree": "bully", "settings": {"population": 8, "max_games": 400}}
    run = finish(api.post("/api/weaknesses/", asked, format="json"))
    found = api.get(f"/api/weaknesses/{run.pk}/").json()
    assert found["wins"] == run.held_out["best"]["wins"] > found["games"] / 2
    client.force_login(owner)
    game = client.get(found["replay"].replace("/watch/", "/watch/download/")).json()
    assert game["result"]["winner"] == run.report.data["won"]["side"]
    refused = api.post("/api/weaknesses/", {"game": "pacman", "tree": "hand"}, format="json")
    assert "is not a duel" in refused.json()["game"][0]


def test_the_commands_write_a_ladder_play_its_arena_and_find_a_weakness(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = [f"--set={name}={value}" for name, value in SMALL.items()]
    ladder = (
        "evolve --game planetwars --set ladder=2 --map-range 1-3 --test-map-range 4-5 --out bot.bt --arena"
    )
    assert "Level 2: asked for 75" in call_command(*ladder.split(), *small)
    assert Path("bot-2.bt").read_text() == Path("bot.bt").read_text()
    assert len(Arena.objects.get().ranking) == project.trees.count() == 2
    assert "It beats bot-1 in" in call_command("weakness", "bot-1.bt", "--game", "planetwars", *small)
