import io
import json

import pytest
from django.core.management import CommandError, call_command

import bt_studio as bt
from bt_studio.arena.models import Arena
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from simulation.games import load_game
from tests.scripting.test_scripting import Chase

SMALL = {"population": 12, "games": 2, "generations": 2, "turn_limit": 40}


@pytest.fixture
def url(api, project):
    body = {"game": "planetwars", "features": ["aggression"], "settings": SMALL, "map_range": "1-2"}
    started = api.post("/api/rosters/", body | {"test_map_range": "3-4"}, format="json").json()
    url = f"/api/rosters/{started['id']}/"
    assert api.get(f"{url}map/").status_code == 400
    Run.objects.update(in_terminal=True)
    run_in_terminal(Run.objects.get(), lambda _: None, threads=1)
    return url


def test_a_roster_goes_to_the_library_once_and_to_the_arena(api, project, url):
    shown = api.get(f"{url}map/").json()
    assert [each["name"] for each in shown["features"][:2]] == ["aggression", "first_attack"]
    assert (shown["is_tested"], api.get(f"{url}map/?generation=1").json()["is_tested"]) == (True, False)
    bots = api.get(f"{url}choose/?size=3").json()["bots"]
    body = {"bots": [{"generation": 2, "individual": each["individual"]} for each in bots]}
    saved, again = (api.post(f"{url}save/", body, format="json").json() for _ in range(2))
    assert saved == again
    version = project.trees.get(pk=saved[0]["tree"]).versions.get()
    assert (version.note, version.game_settings["turn_limit"]) == (bots[0]["description"], 40)
    assert api.post(f"{url}arena/", body, format="json").json()["players"] == [each["name"] for each in bots]

    for query in ("size=17", "strength=40", "strength=nan", "strenght=1", "generation=3"):
        assert api.get(f"{url}choose/?{query}").status_code == 400
    assert (
        api.post(f"{url}save/", {"bots": [{"generation": 2, "individual": 99}]}, format="json").status_code
        == 400
    )


def test_a_map_travels_in_an_archive_and_can_be_run_again(api, url):
    run = Run.objects.get()
    archive = io.BytesIO(api.get(f"/api/archives/runs/{run.pk}/").getvalue())
    assert api.post("/api/archives/", {"file": archive}, format="multipart").status_code == 201
    copy = Run.objects.exclude(pk=run.pk).get()
    assert api.get(f"/api/rosters/{copy.pk}/map/").json() == api.get(f"{url}map/").json()
    again = api.post(f"/api/runs/{run.pk}/again/", {"generation": 2}, format="json").json()
    assert Run.objects.get(pk=again["id"]).read_spec().task == run.read_spec().task


def test_the_command_writes_a_roster_and_chooses_again(transactional_db, tmp_path):
    def roster(line, *more):
        return json.loads(call_command("roster", *line.split(), *more, "--json"))

    small = [f"--set={name}={value}" for name, value in SMALL.items()]
    made = roster("--game planetwars --size 2 --save --arena --threads 1 --out", str(tmp_path), *small)
    trees = [
        load_game("planetwars", {"vocabulary": "extended"}).load_tree(str(p)) for p in tmp_path.iterdir()
    ]
    assert len(set(trees)) == len(made["saved"]) == len(Arena.objects.get().ranking) == 2
    assert roster(f"--run {made['run']} --size 2")["roster"] == made["roster"]
    for line, said in [
        (f"--run 1 --out {tmp_path}", "already holds trees"),
        ("--run 1 --feature ticks", "is for a new run"),
        ("--run x", "no map of personalities"),
        ("--game pacman --arena", "not a duel"),
    ]:
        with pytest.raises(CommandError, match=said):
            roster(line)
    assert Run.objects.count() == 1


def test_a_users_game_is_mapped_by_its_own_features():
    result = bt.roster(Chase, size=2, population=8, games=2, generations=2, threads=1)
    assert "Across: mean(distance)" in repr(result)
    near, *_, far = sorted(result.all_bots, key=lambda bot: bot.features["mean(distance)"])
    assert near.strength > far.strength
    assert "ticks never varied" in result.notices[0]
    assert len({result.tree(bot) for bot in result.choose(3).bots}) == 3
