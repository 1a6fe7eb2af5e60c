import pytest

from simulation.evaluation import Evaluator
from simulation.games import game_class, load_game
from simulation.heat import heat_map
from simulation.trees.language import BTCPP, LANGUAGE

TREES = game_class("pacman").built_in_trees()


@pytest.mark.parametrize("name", TREES)
def test_every_node_runs_and_the_tree_beats_plain_eating(name):
    game = load_game("pacman")
    scenarios = game.scenarios(range(40))
    heat = heat_map(game, TREES[name], scenarios)
    assert heat.unreachable == heat.unused == []
    evaluate = Evaluator(game, threads=1).evaluate
    assert (
        evaluate(TREES[name], scenarios).mean > evaluate(game.read_tree("moveToEatAnyPill"), scenarios).mean
    )


def test_together_they_use_every_kind_of_node():
    used = {node.name for tree in TREES.values() for node in tree.walk()}
    assert {kind.name for kind in LANGUAGE} - used == {BTCPP.name}  # It only keeps imported XML.
