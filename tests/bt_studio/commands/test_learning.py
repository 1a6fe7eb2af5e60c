from pathlib import Path

import pytest
from django.core.management import CommandError

from bt_studio.commands.benchmarks.learning import best_of, clean_agreement, noisy_game
from bt_studio.trees.models import TreeVersion
from evolution.observation import learning_spec
from evolution.tuning.mimicry import Gameplay
from simulation.games import load_game

SMALL = "--set population=12 --set generations=3"


def test_mimic_learns_a_pacman_tree(studio):
    for seed in range(3):
        studio(f"play hand --game pacman --seed {seed} --out {seed}.json")
    result = studio(f"mimic 0.json 1.json 2.json --hold-out 0.json --out learnt.bt {SMALL}")
    assert [each["held_out"] for each in result["sources"]] == [True, False, False]
    assert result["similarity"] == result["sources"][0]["tree"]["share"] > 0.95
    assert result["baselines"].keys() == {"Always go straight", "Nearest pill"}
    assert Path("learnt.bt").read_text() == result["tree"]
    with pytest.raises(CommandError, match="a tree is learnt"):
        studio("mimic 0.json --tempo")


def test_a_ghost_goes_into_the_library_with_the_players_tempo(studio):
    studio("play t_a --game rts --set tick_limit=2500 --out a.json")
    result = studio(f"mimic a.json --ghost Echo {SMALL}")
    version = TreeVersion.objects.get(pk=result["ghost"]["version"])
    assert (version.named_tree.name, version.text) == ("Echo", result["tree"])
    assert f"settle={result['tempo']['delays'][2]['median']}" in version.text
    assert studio(f"mimic a.json --ghost Echo --no-tempo {SMALL}")["tempo"] is None
    assert version.named_tree.versions.count() == 2


def test_random_choices_do_not_mislead_the_learner():
    game = load_game("pacman", {"tick_limit": 800})
    games = [noisy_game(game, game.built_in_trees()["hand"], seed, 0.1) for seed in range(4)]
    gameplays = [Gameplay(str(n), each) for n, (each, _) in enumerate(games)]
    spec = learning_spec(gameplays, settings={"population": 12, "generations": 3})
    assert clean_agreement(spec, best_of(spec), games) >= 0.9
