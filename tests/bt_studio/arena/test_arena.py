import json

import pytest
from django.core.management import CommandError, call_command

from bt_studio.arena import tasks
from bt_studio.arena.models import Arena
from bt_studio.arena.services import add_results, create_arena
from bt_studio.maps.services import store_map_set
from bt_studio.projects import limits
from bt_studio.trees.services import create_tree
from evolution.arena.playing import batches, round_robin
from simulation.formats.recordings import read_recording
from simulation.games import load_game
from tests.working import advance_next

SMALL = {"game": "planetwars", "players": ["dual", "Random", "hand"], "map_range": "1-2", "seeds": 1}


@pytest.fixture
def start(api):
    def start(**changes):
        response = api.post("/api/arena/", SMALL | changes)
        assert response.status_code == 201, response.json()
        return Arena.objects.get(pk=response.json()["id"])

    return start


def finish(arena):
    while Arena.objects.playing().exists():
        advance_next(Arena)
    arena.refresh_from_db()
    return arena


def test_every_cell_lists_its_games_and_each_replays_as_listed_after_its_sources_are_gone(
    api, start, project, owner, client
):
    game = load_game("planetwars")
    tree = create_tree(project, game.name, "<b>mine</b>", game.built_in_trees()["hand"], owner)
    maps = store_map_set(project, game.name, "some", game.maps[40:43], owner)
    players = ["dual", "random", f"version:{tree.versions.get().pk}"]
    arena = start(players=players, map_set=maps.pk, settings={"turn_limit": 120})
    tree.delete()
    maps.delete()
    ranking = api.get(f"/api/arena/{finish(arena).pk}/").json()["ranking"]
    client.force_login(owner)
    assert "&lt;b&gt;mine&lt;/b&gt; v1" in client.get(arena.get_absolute_url()).text
    assert len(ranking) == 3
    for row in ranking:
        for other, cell in zip(ranking, row["against"], strict=True):
            if other is row:
                continue
            url = f"/api/arena/{arena.pk}/games/?player={row['player']}&opponent={other['player']}"
            counts = [api.get(f"{url}&result={each}").json()["count"] for each in ("win", "draw", "loss")]
            assert counts == [cell["wins"], cell["draws"], cell["losses"]]
            listed = api.get(url).json()["results"]
            assert len(listed) == 4
            for each in listed:
                check_replay(each, read_recording(api.get(f"/api{each['page']}download/").text))
                assert (each["player"], each["opponent"]) == (row["name"], other["name"])


def check_replay(listed, recording):
    side = listed["side"]
    assert recording.players[side - 1].name == listed["player"]
    assert recording.result.winner == {"win": side, "draw": 0, "loss": 3 - side}[listed["result"]]
    assert (recording.result.ticks, recording.seed) == (listed["ticks"], listed["seed"])
    assert recording.maps[0].name == listed["map"]


def test_slices_take_turns_and_add_up_to_the_whole(start, monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 0)
    first, second = start(), start()
    assert (first.status, first.games_done) == ("playing", 0)
    advance_next(Arena)
    advance_next(Arena)
    assert [each.games_done for each in Arena.objects.all()] == [2, 2]
    whole = round_robin(second.read_spec()).model_dump(mode="json")["ranking"]
    assert finish(first).ranking == finish(second).ranking == whole


def test_a_slow_worker_does_not_undo_what_another_has_stored(start):
    stale = start()
    finish(Arena.objects.get())
    add_results(stale, [next(batches(stale.read_spec()))])
    assert Arena.objects.get().status == "finished"


def test_an_arena_that_cannot_be_played_says_why_and_holds_up_no_other(start):
    broken, sound = start(), start()
    broken.spec["players"][0]["tree"] = "retired"
    broken.save()
    assert (finish(broken).status, finish(sound).status) == ("failed", "finished")
    assert "retired" in broken.error


def test_a_game_that_now_ends_otherwise_is_not_shown_as_the_listed_one(api, start):
    arena = finish(start())
    arena.spec["settings"]["turn_limit"] = 3
    arena.save()
    assert "rules have changed" in api.get(f"/api/arena/{arena.pk}/games/1/download/").text


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"game": "pacman"}, "game", "not a duel"),
        ({"players": ["dual"]}, "players", "2 to 16 players, not 1"),
        ({"players": ["dual"] * 17}, "players", "2 to 16 players, not 17"),
        ({"players": ["dual", "DUAL"]}, "players", "'dual' is entered more than once"),
        ({"players": ["dual", "rgae"]}, "players", "did you mean 'rage'"),
        ({"players": ["dual", "version:99"]}, "players", "no tree version 99"),
        ({"map_set": 99}, "map_set", "no map set 99"),
        ({"map_range": "90-101"}, "map_range", "within 1-100"),
        ({"seeds": 0}, "seeds", "at least 1"),
        ({"seeds": 10_000}, "non_field_errors", "120,000 games, and an arena can have 100,000"),
        ({"seed": -1}, "seed", "at least 0"),
        ({"settings": {"turn_limt": 5}}, "turn_limt", "did you mean 'turn_limit'"),
    ],
)
def test_bad_input_is_named(api, changes, field, cause):
    response = api.post("/api/arena/", SMALL | changes)
    assert response.status_code == 400
    assert cause in response.json()[field][0]
    assert not Arena.objects.exists()


def test_a_project_queues_only_so_many(api, api_as, start, project, owner, outsider, monkeypatch):
    monkeypatch.setattr(limits, "MAX_QUEUED_ARENAS", 1)
    binned = start()
    api.delete(f"/api/arena/{binned.pk}/")
    queued, restore = start(), f"/api/bin/arena/{binned.pk}/restore/"
    for refused in (api.post("/api/arena/", SMALL), api.post(restore)):
        assert refused.status_code == 400
        assert "the limit is 1 unfinished arenas" in refused.text
    assert api_as(outsider).post("/api/arena/", SMALL).status_code == 201
    spec = queued.read_spec()
    assert create_arena(project, spec, owner, played=list(batches(spec))).status == "finished"
    finish(queued)
    assert api.post(restore).status_code == 200


def test_only_the_projects_own_trees_of_that_game_can_enter(api_as, owner, outsider, project):
    game = load_game("rts")
    version = create_tree(project, game.name, "secret", game.built_in_trees()["t_b"], owner).versions.get()
    asked = SMALL | {"players": ["dual", f"version:{version.pk}"]}
    assert "no tree version" in api_as(outsider).post("/api/arena/", asked).text
    assert "not a tree of Planet Wars" in api_as(owner).post("/api/arena/", asked).text


def test_a_bad_choice_of_games_is_named(api, start, client, owner):
    arena = finish(start())
    client.force_login(owner)
    for query, cause in [("player=4", "between 1 and 3"), ("opponent=1", "needs a player")]:
        for response in (
            api.get(f"/api/arena/{arena.pk}/games/?{query}"),
            client.get(f"/arena/{arena.pk}/games/?{query}"),
        ):
            assert response.status_code == 400
            assert cause in response.text
    assert [client.get(f"/arena/{arena.pk}/games/{n}/").status_code for n in (0, 12, 13)] == [404, 200, 404]


def test_renaming_keeps_the_results(api, start):
    arena = finish(start())
    renamed = api.patch(f"/api/arena/{arena.pk}/", {"name": "Final"}).json()
    assert (renamed["name"], renamed["ranking"]) == ("Final", arena.ranking)
    assert Arena.objects.get().name == "Final"


def test_the_command_takes_files_and_agrees_with_the_api(transactional_db, start, tmp_path):
    expected = finish(start()).ranking
    (tmp_path / "dual.bt").write_text("playLike(bot=dual)")
    options = "--game", "planetwars", "--map-range", "1-2", "--seeds", "1"
    line = "arena", str(tmp_path / "dual.bt"), "random", "hand", *options
    report = json.loads(call_command(*line, "--json"))
    stored = Arena.objects.get(pk=report["arena"])
    assert report["ranking"] == stored.ranking == expected
    assert report["page"] == stored.get_absolute_url()
    assert f"1. {expected[0]['name']}" in call_command(*line)
    with pytest.raises(CommandError, match=r"missing\.bt"):
        call_command("arena", "missing.bt", "dual", *options)
