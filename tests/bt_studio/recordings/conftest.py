import pytest

from bt_studio.recordings.storage import store_recording
from simulation.games import load_game
from simulation.replay import record


@pytest.fixture(scope="session")
def document():
    game = load_game("pacman", {"tick_limit": 500})
    return record(game, game.built_in_trees()["hand"], game.scenarios([1], "random"), "hand")


@pytest.fixture
def recording(project, document):
    return store_recording(project, document, "A <short> game")
