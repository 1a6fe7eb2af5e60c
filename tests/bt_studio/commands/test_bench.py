from pathlib import Path

import pytest

from bt_studio.commands.benchmarks import AREAS
from bt_studio.runs.models import Run

# Areas share a process, since starting one takes longer than most of them do.
IN_DUELS = {"rts": ["metric", "mimic_pages"], "planetwars": ["editing", "arena"]}
# Backwards, so that they meet what later areas leave behind, as they do in a second game.
OTHERS = [area for area in reversed(AREAS) if not any(area in areas for areas in IN_DUELS.values())]
SITTINGS = [*IN_DUELS.items(), ("pacman", OTHERS[::2]), ("pacman", OTHERS[1::2])]


@pytest.mark.parametrize(("game", "areas"), SITTINGS)
def test_bench_measures_every_area_outside_the_history(studio, monkeypatch, game, areas):
    monkeypatch.setenv("BT_STUDIO_HOME", "users-own")
    figures = studio(f"bench --game {game} --quick", *areas)["figures"]
    assert {each["area"] for each in figures} == set(areas)
    assert {each["via"] for each in figures} <= {"library", "command", "API", "page"}
    assert all(each["value"] > 0 for each in figures)
    assert not Path("users-own").exists()
    assert not Run.objects.exists()
