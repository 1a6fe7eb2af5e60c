from dataclasses import replace

import pytest

from bt_studio.recordings.storage import store_recording
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from simulation.games import load_game
from simulation.replay import record

SMALL = {"population": 6, "generations": 2}


@pytest.fixture
def recording(project):
    """The first two minutes of a game between two trees."""
    game = load_game("rts")
    short = replace(game.scenarios([3], "t_b"), stop_tick=1_200)
    return store_recording(project, record(game, game.built_in_trees()["t_a"], short, "t_a"), "Opening")


@pytest.fixture
def finish(api):
    """Starts a small run through the API, and plays it to its end."""

    def finish(url, **asked):
        response = api.post(url, asked | {"settings": SMALL | asked.get("settings", {})}, format="json")
        assert response.status_code == 201, response.json()
        Run.objects.filter(pk=response.json()["id"]).update(in_terminal=True)
        run = run_in_terminal(Run.objects.get(pk=response.json()["id"]), lambda _: None)
        assert run.status == "finished", run.error
        return run

    return finish


@pytest.fixture
def mimic_run(finish, recording):
    sources = [{"recording": recording.pk}, {"recording": recording.pk, "side": 2, "held_out": True}]
    return finish("/api/mimic/", sources=sources, limits={"delay": "12", "farms_1": "2..4"})
