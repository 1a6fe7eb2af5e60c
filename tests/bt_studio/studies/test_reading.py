"""What a study makes of typed values, and what its results say of themselves."""

import pytest

from bt_studio.runs import services as runs
from bt_studio.runs.models import Run
from evolution.studies.typed import read_values
from simulation.games import game_class
from tests.bt_studio.studies.test_studies import GRID, TINY
from tests.working import work_until_idle


@pytest.mark.parametrize(
    ("setting", "text", "values"),
    [
        ("generations", "1,500", ["1500"]),
        ("tick_limit", "500, 1,500; 9,000", ["500", "1500", "9000"]),
        ("population", "50,100", ["50", "100"]),
        ("population", "4,6", ["4", "6"]),
        ("population", "20,50,100,", ["20", "50", "100"]),
        ("population", "90,000", ["90000"]),
        ("crossover", "0.6,0.9", ["0.6", "0.9"]),
        ("crossover", "0,6 0,9", ["0.6", "0.9"]),
        ("vocabulary", "paper,extended", ["paper", "extended"]),
    ],
)
def test_values_are_read_as_they_were_meant(setting, text, values):
    assert read_values(game_class("pacman"), setting, text) == values


def main_table(api, **changes):
    study = api.post("/api/studies/", GRID | {"settings": TINY | {"trials": 1}} | changes).json()
    work_until_idle()
    return study, lambda: api.get(f"/api/studies/{study['id']}/results/").json()["figures"][0]


def test_the_table_shows_each_methods_leaves(api, project):
    _, table = main_table(api, methods=["studio", "ebt-hc"])
    assert [each["aside"] for each in table()["rows"][0][1:3]] == ["paper leaves"] * 2
    assert "Here studio has the paper leaves; in a run of its own it has the extended" in table()["note"]
    both = GRID | {"methods": ["studio", "gp"], "typed": {"vocabulary": "paper, extended"}}
    plan = api.post("/api/studies/plan/", both).json()
    assert (plan["leaves"]["studio"], plan["leaves_note"]) == (["extended leaves", "paper leaves"], "")


def test_the_table_says_that_a_trial_was_extended_after_it_was_measured(api, client, owner, project):
    study, table = main_table(api)
    before = table()
    assert "extended trial" not in before["note"]
    runs.extend(Run.objects.get(method="gp"), 2)
    client.force_login(owner)
    for _ in "waiting", "finished again":
        assert "extended trial counts with its score from before" in table()["note"]
        assert "Extended since the study measured it: trial 1 of gp." in client.get(study["page"]).text
        assert table()["rows"] == before["rows"]
        work_until_idle()
