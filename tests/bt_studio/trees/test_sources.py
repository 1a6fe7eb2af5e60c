import io

import pytest

from bt_studio.exports.archives import Archive, export_archive
from bt_studio.recordings.watching import choose_tree
from bt_studio.runs.services import start_run
from bt_studio.trees import trials
from bt_studio.trees.models import TreeVersion
from evolution.spec import RunSpec
from simulation.errors import InputError

TEXT = "moveToEatAnyPill\n"


@pytest.fixture
def run(project):
    spec = RunSpec.build(game="pacman", method="ebt", opponent="starter", settings={"tick_limit": 90})
    return start_run(project, spec, in_terminal=True)


@pytest.fixture
def kept(api, run):
    return api.post("/api/trees/", {"game": "pacman", "name": "Kept", "tree": TEXT, "run": run.pk}).json()


def save(api, tree, **more):
    return api.post(f"/api/trees/{tree['id']}/versions/", {"tree": "wait", **more}).json()


def test_a_version_is_tried_and_watched_under_its_runs_settings(api, project, run, kept, monkeypatch):
    version = kept["latest"]
    assert (version["run"], version["settings_text"]) == (run.pk, "tick limit 90")
    monkeypatch.setattr(trials, "MAX_GAMES", 2)
    asked = {"game": "pacman", "tree": TEXT, "beside": TEXT, "settings": version["settings"]}
    tried = api.post("/api/drafts/try/", asked).json()["tree"]
    assert tried["ticks"] == 90 * tried["games"]

    showing = choose_tree(project, {"tree_version": version["id"]})
    assert (showing.play().result.ticks, showing.opponent) == (90, "starter")
    plain = choose_tree(project, {"tree_version": version["id"], "rules": "default"})
    assert plain.game.settings.tick_limit > 90
    assert "rules=default" in plain.query


def test_a_later_version_keeps_those_of_the_one_that_was_edited(api, run, kept):
    assert save(api, kept)["settings"] == kept["latest"]["settings"]
    assert save(api, kept, settings={})["settings"] == save(api, kept)["settings"] == {}
    again = save(api, kept, edited=1)
    assert (again["run"], again["settings"]["tick_limit"]) == (run.pk, 90)
    assert "no version 9" in save(api, kept, edited=9)["edited"][0]
    assert "tick_limit" in save(api, kept, settings={"tick_limit": 0})


def test_the_settings_outlast_the_run_but_not_a_move_to_another_game(api, run, kept):
    run.delete()
    address = f"/api/trees/{kept['id']}/"
    latest = api.get(address).json()["latest"]
    assert (latest["run"], latest["settings"]["tick_limit"]) == (None, 90)
    assert api.patch(address, {"game": "planetwars"}).json()["latest"]["settings"] == {}
    assert api.patch(address, {"game": "pacman"}).json()["latest"]["settings"]["tick_limit"] == 90


def test_only_a_run_of_the_same_project_and_game_is_a_source(api, api_as, outsider, run):
    asked = {"game": "pacman", "name": "Kept", "tree": TEXT, "run": run.pk}
    assert "has no run" in api_as(outsider).post("/api/trees/", asked).json()["run"][0]
    assert "has no run" in api.post("/api/trees/", asked | {"game": "rts"}).json()["run"][0]


def test_an_archive_carries_a_versions_source_and_is_refused_with_bad_settings(project, owner, kept):
    def imported():
        export_archive(project, file := io.BytesIO())
        return Archive(file).import_for(owner).root

    copy = imported()
    version = copy.trees.get().versions.get()
    assert (version.run, version.played_under["tick_limit"]) == (copy.runs.get(), 90)
    TreeVersion.objects.update(game_settings=[1])
    with pytest.raises(InputError, match="tree version"):
        imported()
