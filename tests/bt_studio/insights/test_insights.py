import json

import pytest
from django.core.management import CommandError, call_command

from bt_studio.insights import services
from bt_studio.insights.models import Analysis
from bt_studio.recordings.models import Recording
from simulation.trees import parse_text

WORDY = "selector\n  sequence\n    moveToEatAnyPill\n  moveAwayFromGhost\n"


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(services, "GAMES", 4)


def post(api, path, **asked):
    return api.post(f"/api/insights/{path}/", asked, format="json")


def command(line):
    return json.loads(call_command(*line.split(), "--json"))


def test_the_api_simplifies(api):
    answer = post(api, "simplify", game="pacman", tree=WORDY).json()
    assert (answer["text"], answer["size"], answer["original_size"]) == ("moveToEatAnyPill\n", 1, 4)


def test_a_result_is_kept_for_exactly_what_was_asked(api, project):
    asked = {"game": "pacman", "tree": WORDY, "seconds": 45}
    first = post(api, "branches", **asked).json()
    assert [each["moot"] for each in first["branches"]] == [False, True]
    kept = Analysis.objects.get()
    Analysis.objects.update(result=kept.result | {"games": 77})
    assert post(api, "branches", **asked).json()["games"] == 77
    for other in ({"seed": 1}, {"opponent": "starter"}, {"seconds": 9}, {"tree": "moveToEatAnyPill"}):
        assert post(api, "branches", **asked | other).json()["games"] != 77


def test_a_result_in_another_package_s_game_does_not_outlive_a_restart(api, project, monkeypatch):
    monkeypatch.setattr(services, "built_in_games", list)
    asked = {"game": "pacman", "tree": WORDY}
    for start, kept in [("first", 1), ("first", 1), ("second", 2)]:
        monkeypatch.setattr(services, "_THIS_START", start)
        post(api, "branches", **asked)
        assert Analysis.objects.count() == kept


def test_members_analyse_a_run_and_writers_watch(finished_run, api, api_as, viewer, outsider):
    points = post(api_as(viewer), "front", run=finished_run.pk).json()["points"]
    best = finished_run.generations.last().unpack().best.tree
    assert [parse_text(each["text"]) for each in points if each["origin"] == "original"] == [best]
    assert post(api_as(outsider), "front", run=finished_run.pk).status_code == 404
    elsewhere = {"game": "pacman", "tree": WORDY, "project": finished_run.project_id}
    assert post(api_as(outsider), "branches", **elsewhere).status_code == 404

    asked = {"run": finished_run.pk, "tree": points[0]["text"], "name": "Small"}
    assert post(api_as(viewer), "watch", **asked).status_code == 403
    assert post(api, "watch", **asked).json() == post(api, "watch", **asked).json()
    assert Recording.objects.get().document().settings["tick_limit"] == 200


def test_bad_requests_name_their_fault(api, queued_run):
    for asked, field, cause in [
        ({"run": queued_run.pk}, "run", "not finished a generation"),
        ({"run": queued_run.pk, "game": "rts"}, "game", "set by the run"),
        ({"game": "pacman"}, "tree", "is needed"),
        ({"game": "pacman", "tree": "fly"}, "non_field_errors", "unknown node 'fly'"),
        ({"game": "pacman", "tree": WORDY, "seconds": 600}, "seconds", "45"),
    ]:
        assert cause in post(api, "front", **asked).json()[field][0]


def test_the_commands_write_smaller_trees(finished_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wordy.bt").write_text(WORDY)
    assert command("simplify wordy.bt --game pacman --out short.bt")["size"] == 1
    assert (tmp_path / "short.bt").read_text() == "moveToEatAnyPill\n"

    result = command("analyse hand --game pacman --games 4 --pick 5 --out picked.bt")
    assert len(result["branches"]["branches"]) == 7
    picked = [
        each for each in result["front"]["points"] if each["text"] == (tmp_path / "picked.bt").read_text()
    ]
    assert picked[0]["size"] <= 5
    assert "Smaller trees, in 4 games" in call_command("analyse", "--run", finished_run.pk, "--games", 4)
    with pytest.raises(CommandError, match="give a TREE and its --game, or a --run"):
        command("analyse hand")
