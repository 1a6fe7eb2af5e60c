from django.core.management import call_command

from bt_studio.commands.wording import summary_text
from simulation.evaluation import Summary

EVOLVE = "evolve --game pacman --set population=8 --set generations=2 --set games=2 --set tick_limit=100"


def test_evolve_names_the_stop_rules_that_were_set_and_no_idle_ones(transactional_db):
    said = call_command(*f"{EVOLVE} --set stop_fitness=1000000".split())
    [line] = [line for line in said.splitlines() if line.endswith("not reached")]
    assert "threshold" in line


def test_games_lists_gymnasium_as_a_pattern():
    assert call_command("games").splitlines()[-1].startswith("gym:ID ")


def test_a_small_score_and_a_rare_win_keep_their_figures():
    summary = Summary(games=8_000, mean=0.0421, sd=0.2, ticks=1, wins=3)
    assert summary_text(summary) == "mean 0.0421, sd 0.2, 3 won (0.037%)"
