import pytest

from bt_studio.recordings.storage import store_recording
from bt_studio.runs.models import Run
from bt_studio.runs.services import extend
from bt_studio.runs.slices import run_in_terminal
from bt_studio.trees.services import create_tree
from simulation.games import load_game
from simulation.replay import record


def _run_on(run):
    Run.objects.filter(pk=run.pk).update(in_terminal=True)
    return run_in_terminal(run, lambda _: None)


@pytest.fixture
def ghost_run(finish, recording):
    return finish("/api/mimic/", sources=[{"recording": recording.pk}], ghost="Echo")


def test_a_teammate_plays_against_the_ghost(ghost_run, api_as, teammate, project, client, outsider):
    api = api_as(teammate)
    bot = api.get(f"/api/mimic/{ghost_run.pk}/bot/").json()
    assert bot["tempo"]["actions_a_minute"] > 0
    assert project.trees.get(name="Echo").versions.get().text == bot["tree"]
    asked = {"project": project.pk, "game": "rts", "opponent": f"version:{bot['ghost']['version']}"}
    assert api.post("/api/play/", asked, format="json").status_code == 201
    for user, sees in ((teammate, True), (outsider, False)):
        client.force_login(user)
        assert (b"Play against it" in client.get("/mimic/").content) == sees


def test_a_ghost_keeps_its_run_and_the_settings_of_its_gameplays(ghost_run, project, recording):
    version = project.trees.get().versions.get()
    assert version.run == ghost_run
    assert version.played_under["tick_limit"] == recording.document().settings["tick_limit"]


def test_extending_the_run_gives_the_ghost_a_new_version(ghost_run, project):
    extend(ghost_run, 1)
    _run_on(ghost_run)
    notes = [each.note for each in project.trees.get().versions.all()]
    assert notes == [f"Ghost player, from generation {n} of run {ghost_run.pk}" for n in (2, 3)]


def test_a_ghost_never_takes_over_another_tree(api, project, owner, recording):
    asked = {"sources": [{"recording": recording.pk}], "settings": {"population": 4, "generations": 1}}
    run = Run.objects.get(pk=api.post("/api/mimic/", asked | {"ghost": "Mine"}, format="json").json()["id"])
    mine = create_tree(project, "rts", "Mine", load_game("rts").built_in_trees()["t_b"], owner)
    refused = api.post("/api/mimic/", asked | {"ghost": "Mine"}, format="json")
    assert refused.status_code == 400
    assert "already a tree" in refused.json()["ghost"][0]
    _run_on(run)
    assert mine.versions.count() == 1
    assert project.trees.exclude(pk=mine.pk).get().name == f"Mine (run {run.pk})"


def test_a_learnt_tree_is_reported_by_agreement(finish, api, project):
    game = load_game("pacman")
    stored = store_recording(project, record(game, game.built_in_trees()["hand"], game.scenarios([1])), "One")
    run = finish("/api/mimic/", sources=[{"recording": stored.pk}], ghost="Muncher")
    bot = api.get(f"/api/mimic/{run.pk}/bot/").json()
    assert bot["held_out"]["tree"]["share"] > bot["held_out"]["baselines"]["Always go straight"]["share"]
    assert (run.method, bot["ghost"]["name"], bot["tempo"]) == ("observe", "Muncher", None)
    for part in ("comparison", "landscape"):
        assert api.get(f"/api/mimic/{run.pk}/{part}/").status_code == 400
