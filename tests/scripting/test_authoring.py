"""`bt-studio new-game` and `check-game`."""

import json
import sys
import tomllib
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from simulation.games.plugins import GAME_FILES, installed


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setenv(GAME_FILES, "")
    yield
    installed.cache_clear()


def test_a_new_game_passes_every_check():
    call_command("new-game", "Coin-run")
    project = tomllib.loads(Path("coin_run/pyproject.toml").read_text())["project"]
    assert project["entry-points"]["bt_studio.games"] == {"coin_run": "coin_run:CoinRun"}
    assert "determinism" in json.loads(call_command("check-game", "coin_run/coin_run.py", "--json"))["checks"]


@pytest.mark.parametrize(
    ("name", "sound", "faulty", "message"),
    [
        ("unseeded", "random.random()", "random.Random().random()", r"in any order.*\n  But seed \d+ gave"),
        (
            "meddling",
            'Runs from the dog."""',
            '"""; self.x = 7',
            "asking it changes nothing.\n  But with flee",
        ),
    ],
)
def test_a_slip_fails_the_check(name, sound, faulty, message):
    call_command("new-game", name)
    file = Path(name, f"{name}.py")
    file.write_text(file.read_text().replace(sound, faulty))
    with pytest.raises(CommandError, match=message):
        call_command("check-game", str(file))


@pytest.mark.parametrize(
    ("name", "message"),
    [("../up", "should be"), ("random", "is taken"), ("pacman", "is taken"), ("here", "exists")],
)
def test_a_name_that_would_not_work_is_refused(name, message):
    Path("here").mkdir()
    with pytest.raises(CommandError, match=message):
        call_command("new-game", name)
