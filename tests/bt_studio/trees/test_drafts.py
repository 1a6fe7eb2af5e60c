import re

import numpy as np
import pytest
from scipy import stats

from bt_studio.maps.services import store_map_set
from bt_studio.trees import trials
from evolution.draws import unseen_seeds
from simulation.evaluation import Evaluator
from simulation.games import load_game
from simulation.trees import to_text

TRIAL = {"game": "pacman", "tree": "moveToEatAnyPill", "beside": "moveAwayFromGhost", "seed": 5}


@pytest.fixture
def forty_games(monkeypatch):
    monkeypatch.setattr(trials, "MAX_GAMES", 40)
    monkeypatch.setattr(trials, "SECONDS", 600)


def test_a_check_places_each_node_and_the_problem(api):
    text = "key(name=n, default=1.0, type=real)\n\n# Why\nselector\n  nonsense\n"
    draft = api.post("/api/drafts/check/", {"text": text, "game": "pacman"}).json()
    assert draft["text"] == text
    assert [each["line"] for each in draft["nodes"]] == [4, 5, 1]
    assert draft["nodes"][2]["args"]["default"] == "1.0"
    assert (draft["problem"]["line"], draft["problem"]["column"]) == (5, 3)
    assert api.post("/api/drafts/check/", {"text": "wait("}).json()["tree"] is None


def test_both_trees_play_the_same_games(api_as, viewer, forty_games):
    trial = api_as(viewer).post("/api/drafts/try/", TRIAL).json()
    game = load_game("pacman")
    scenarios = game.scenarios(unseen_seeds(5, 40))
    means = [
        Evaluator(game).evaluate(game.read_tree(TRIAL[key]), scenarios).mean for key in ("tree", "beside")
    ]
    assert [trial["tree"]["mean"], trial["beside"]["mean"]] == means
    assert trial["difference"] == pytest.approx(means[0] - means[1])
    assert trial["interval"][0] < trial["difference"] < trial["interval"][1]


def test_the_interval_is_students():
    values = np.random.default_rng(1).normal(size=30)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert trials.mean_interval(values) == pytest.approx(tuple(expected), abs=1e-9)


def test_a_trial_out_of_time_stops_and_claims_no_interval(api, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 0)
    monkeypatch.setattr(trials, "MAX_STEPS_A_GAME", 20)
    trial = api.post("/api/drafts/try/", TRIAL).json()
    assert (trial["distinct"] + trial["repeats"], trial["interval"]) == (2, None)
    assert trial["tree"]["ticks"] <= 2 * trial["shortened_to"] <= 40


def test_a_trial_names_the_tree_that_cannot_run(api):
    assert "line 1" in api.post("/api/drafts/try/", TRIAL | {"beside": "nonsense"}).json()["beside"][0]


def test_only_members_try_on_a_projects_maps(api, api_as, outsider, project, owner, forty_games):
    maps = store_map_set(project, "pacman", "maps", load_game("pacman").maps[:1], owner)
    assert api.post("/api/drafts/try/", TRIAL | {"map_set": maps.pk}).status_code == 200
    assert "map_set" in api_as(outsider).post("/api/drafts/try/", TRIAL | {"map_set": maps.pk}).json()


def test_a_trial_counts_a_repeated_game_once(api, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 600)
    hand = to_text(load_game("planetwars").load_tree("hand"))
    patient = re.sub(r"payback=\d+", "payback=24", hand)
    asked = {"game": "planetwars", "tree": patient, "beside": hand, "opponent": "rage"}
    trial = api.post("/api/drafts/try/", asked).json()
    assert trial["interval"] == pytest.approx([-2.33, 0.11], abs=0.005)
    assert (trial["tree"]["games"], trial["distinct"], trial["repeats"]) == (200, 200, 800)
