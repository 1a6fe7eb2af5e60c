from django.core.management import call_command

EVOLVE = "evolve --game pacman --set population=8 --set generations=2 --set games=2 --set tick_limit=100"


def test_evolve_names_the_stop_rules_that_were_set_and_no_idle_ones(transactional_db):
    said = call_command(*f"{EVOLVE} --set stop_fitness=1000000".split())
    [line] = [line for line in said.splitlines() if line.endswith("not reached")]
    assert "threshold" in line


def test_games_lists_gymnasium_as_a_pattern():
    assert call_command("games").splitlines()[-1].startswith("gym:ID ")
