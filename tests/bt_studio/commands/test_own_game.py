"""The tutorial, from the page's own text."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from bt_studio.runs.models import Run
from simulation.games.plugins import installed

PAGE = (Path(__file__).parents[3] / "docs" / "own-game.md").read_text()
OFFLINE = ("--quiet", "--no-index", "--no-build-isolation", "--no-deps")


@pytest.fixture
def forget_games():
    yield
    installed.cache_clear()


def test_the_tutorial_builds_evolves_and_mimics(studio, tmp_path, monkeypatch, forget_games):
    for name, text in re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", PAGE, re.M | re.S):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    install, *commands = map(shlex.split, re.search(r"^```sh\n(.*?)^```", PAGE, re.M | re.S)[1].splitlines())
    subprocess.run([sys.executable, "-m", *install, *OFFLINE, "--target", "site"], check=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    installed.cache_clear()

    said = {words[1]: studio(*words[1:]) for words in commands}
    assert said["games"]["games"]["orchard"] == "Orchard"
    assert said["evolve"]["test_mean"] > said["evolve"]["baseline_mean"]
    assert said["verify"]["score"] == said["play"]["score"] > 0
    assert said["mimic"]["similarity"] > max(said["mimic"]["baselines"].values()) + 0.15
    assert list(Run.objects.values_list("game", "status")) == [("orchard", "finished")] * 2

    Path("saving.py").write_text(re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S)[1])
    runpy.run_path("saving.py")["save"]("orchard", 7, ["left", "stay", "right"], "mine.json")
    assert studio("verify mine.json")["ticks"] == 3
