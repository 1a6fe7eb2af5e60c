"""The course, on small budgets, and its notebook in a real kernel."""

import os
import re
import runpy
import shlex
import sqlite3
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import bt_studio as bt
from simulation.games import game_class

EXAMPLES = Path(__file__).parents[2] / "examples"
SAYS = {
    "01": r"Written: 200 games.*On 200 unseen games",
    "02": r"stayed up for \d+ steps",
    "03": r"on held-out play is",
    "04": r"tag\(name=locked\).*nodes <= 15: held in 100%",
    "05": r"on 4 maps, archive.txt to vault.txt, kept out.*caught == 0: held in",
}


@pytest.mark.parametrize("program", sorted(EXAMPLES.glob("[0-9]*.py")), ids=lambda path: path.stem)
def test_a_program_runs(program, tmp_path, monkeypatch, capsys):
    evolve, small = bt.evolve, {"max_games": 60, "population": 6, "games": 4, "threads": 1}
    monkeypatch.setitem(vars(bt), "evolve", lambda game, **given: evolve(game, **given | small))
    monkeypatch.syspath_prepend(EXAMPLES)
    for game in (__import__("heist").Heist, game_class("pacman")):
        monkeypatch.setattr(game, "held_out_games", 8)
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(program), run_name="__main__")
    assert re.search(SAYS[program.name[:2]], capsys.readouterr().out, re.S)


def test_the_notebook_runs_and_its_advice_brings_the_game_to_the_studio(tmp_path, monkeypatch):
    for name in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("BT_STUDIO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(EXAMPLES / "notebook.ipynb", 4)
    game, evolving, tree, table, watching, storing = (each for each in notebook.cells if "outputs" in each)
    evolving.source = evolving.source.replace("3_000", "600")
    notebook.cells.append(nbformat.v4.new_code_cell(f"%%writefile diver.py\n{game.source}"))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    assert "100% |" in "".join(each.get("text", "") for each in evolving.outputs)
    assert "min(air_left) > 0: held in" in evolving.outputs[-1].data["text/plain"]
    assert tree.outputs[0].data["image/svg+xml"].startswith("<svg")
    assert "best_fitness" in table.outputs[0].data["text/html"]
    assert watching.outputs[0].data["text/html"].startswith("<iframe")
    stored = sqlite3.connect(tmp_path / "home" / "studio.sqlite3").execute(
        "SELECT game, status FROM runs_run"
    )
    assert stored.fetchall() == [("diver", "finished")]

    advice = "".join(each.text for each in storing.outputs).splitlines()[-1]
    variable, _, value = shlex.split(advice)[0].partition("=")
    listing = [sys.executable, "-m", "bt_studio", "games"]
    assert re.search(
        r"diver +Diver", subprocess.check_output(listing, env=os.environ | {variable: value}, text=True)
    )
