import pytest

from bt_studio.mimicry.ghosts import save_ghost
from bt_studio.mimicry.models import Ghost
from bt_studio.runs.models import Generation, Run
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies.services import start_study
from bt_studio.trees.models import NamedTree
from evolution.studies.experiment import Order
from evolution.studies.grid import Grid
from tests.world import furnish

KINDS = {
    "run": "runs",
    "tree": "trees",
    "recording": "recordings",
    "map-set": "maps",
    "arena": "arena",
    "log": "logs",
}


@pytest.fixture
def signed_in(client, owner):
    client.force_login(owner)
    return client


def binned(api, query=""):
    return [(each["kind"], each["id"]) for each in api.get(f"/api/bin/{query}").json()["results"]]


def finish(run_id):
    Run.objects.filter(pk=run_id).update(in_terminal=True)
    return run_in_terminal(Run.objects.get(pk=run_id), lambda _: None)


def test_every_kind_is_hidden_restored_unchanged_and_deleted_for_good(api, signed_in, project, owner):
    ids = furnish(project, owner)
    for kind, path in KINDS.items():
        pk = ids["maps" if kind == "map-set" else kind]
        url, in_bin = f"/api/{path}/{pk}/", f"/api/bin/{kind}/{pk}/"
        before = api.get(url).json()
        assert api.delete(in_bin).status_code == 404, "only what is in the bin can go for good"
        assert api.delete(url).status_code == 204
        assert api.get(url).status_code == 404
        assert pk not in [each["id"] for each in api.get(f"/api/{path}/").json()["results"]]
        assert binned(api)[0] == binned(api, f"?kind={kind}")[0] == (kind, pk)
        assert kind == "map-set" or "is in the bin" in signed_in.get(f"/{path}/{pk}/").text
        assert kind != "run" or "is in the bin" in signed_in.get(f"/runs/{pk}/again/").text
        api.post(f"{in_bin}restore/")
        assert api.get(url).json() == before
        api.delete(url)
        assert api.delete(in_bin).status_code == 204
        assert api.post(f"{in_bin}restore/").status_code == 404
    assert not Generation.objects.filter(run=ids["run"]).exists()


def test_a_binned_tree_gives_up_its_name_and_comes_back_under_another(api, project):
    tree = {"game": "pacman", "name": "Bot", "tree": "selector\n  moveToEatAnyPill"}
    first = api.post("/api/trees/", tree).json()["id"]
    api.delete(f"/api/trees/{first}/")
    assert api.post("/api/trees/", tree).status_code == 201
    assert api.post(f"/api/bin/tree/{first}/restore/").json() == {"name": "Bot (restored)"}


def test_what_was_made_from_a_thing_works_after_binning_and_after_emptying(api, signed_in, project, owner):
    ids = furnish(project, owner)
    small = {"population": 4, "generations": 1, "games": 1, "tick_limit": 60}
    asked = {"game": "pacman", "settings": small, "seed_trees": [ids["tree"]], "map_set": ids["maps"]}
    seeded = api.post("/api/runs/", asked).json()["id"]
    fork = api.post(f"/api/runs/{ids['run']}/again/", {"generation": 1}).json()["id"]
    mimic = api.post(f"/api/runs/{ids['mimic']}/again/", {"generation": 2}).json()["id"]
    ghost = Ghost.objects.create(project=project, run_id=ids["mimic"], name="Echo")
    save_ghost(ghost, Run.objects.get(pk=ids["mimic"]))

    def all_is_well():
        pages = [f"/runs/{seeded}/", f"/runs/{fork}/", f"/mimic/{mimic}/", f"/runs/{seeded}/again/"]
        assert [signed_in.get(page).status_code for page in pages] == [200] * 4
        assert "Echo" in signed_in.get("/mimic/").text
        assert signed_in.get(f"/watch/?tree_version={ghost.version_id}").status_code == 200

    for path, kind in [("runs", "run"), ("runs", "mimic"), ("trees", "tree"), ("maps", "maps")]:
        assert api.delete(f"/api/{path}/{ids[kind]}/").status_code == 204
    all_is_well()
    assert api.post("/api/bin/empty/", {"project": project.pk}).json() == {"deleted": 5}
    assert binned(api) == []
    all_is_well()
    assert [finish(each).status for each in (seeded, fork, mimic)] == ["finished"] * 3
    assert Run.objects.get(pk=mimic).source_games.count() == 1


def test_a_ghost_whose_tree_is_in_the_bin_is_saved_as_a_new_tree(api, project, finished_run):
    ghost = Ghost.objects.create(project=project, run=finished_run, name="Echo")
    save_ghost(ghost, finished_run)
    api.delete(f"/api/trees/{ghost.version.named_tree_id}/")
    api.post(f"/api/runs/{finished_run.pk}/extend/", {"generations": 1})
    assert finish(finished_run.pk).status == "finished"
    assert (NamedTree.objects.get().name, NamedTree.with_binned.count()) == ("Echo", 2)

    api.delete(f"/api/trees/{NamedTree.objects.get().pk}/")
    api.delete(f"/api/runs/{finished_run.pk}/")
    api.post("/api/bin/empty/", {"project": project.pk})
    assert not Ghost.objects.exists()


def test_a_trial_goes_and_comes_back_with_its_study_alone(api, project, tiny_spec):
    study = start_study(project, Grid().design(Order(game="pacman")), in_terminal=True)
    run = start_run(project, tiny_spec, is_trial=True)
    study.trials.filter(pk=study.trials.first().pk).update(run=run)
    assert "with its study" in api.delete(f"/api/runs/{run.pk}/").json()["status"][0]
    api.delete(f"/api/studies/{study.pk}/")
    assert (binned(api), Run.objects.count()) == ([("study", study.pk)], 0)
    api.post(f"/api/bin/study/{study.pk}/restore/")
    assert [each["id"] for each in api.get(f"/api/runs/?study={study.pk}").json()["results"]] == [run.pk]
    api.delete(f"/api/studies/{study.pk}/")
    api.delete(f"/api/bin/study/{study.pk}/")
    assert not Run.with_binned.exists()
