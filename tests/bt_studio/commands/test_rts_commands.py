from pathlib import Path

import pytest
from django.core.management.base import CommandError

from simulation.recording import Recording


def test_a_scripted_game_is_recorded_as_scripted_and_verifies(studio):
    played = studio("play rush --game rts --opponent t_b --maps highlands --out game.json")
    recording = Recording.checked_json(Path("game.json").read_text())
    assert [player.kind for player in recording.players] == ["scripted", "tree"]
    assert recording.maps[0].name == "highlands.txt"
    verified = studio("verify game.json")
    assert (verified["ticks"], verified["winner"]) == (played["ticks"], played["winner"])


def test_a_csv_of_actions_is_played_on_the_chosen_map(studio):
    Path("game.csv").write_text("round;player;action;arguments\n0;green;settle;1 farm 14 8\n")
    assert studio("verify game.csv --maps meadow --seed 3")["winner"] == 2
    with pytest.raises(CommandError, match=r"line 2, round 0: .* outside the player's territory"):
        studio("verify game.csv --maps highlands")


def test_trees_are_evaluated_and_evolved(studio):
    assert 0 < studio("evaluate t_a --game rts --opponent t_b --games 30")["wins"] < 30
    sizes = "--set population=8 --set generations=2 --set games=2 --set tick_limit=300"
    assert studio(f"evolve --game rts --opponent turtle {sizes}")["generations"] == 2
