"""Searches in a game with sides, many maps, a fitness of its own and leaves that take numbers."""

from itertools import product

import pytest

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.methods import METHODS
from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.variation.mining.forest import Forest
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.settings import MiningSettings
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import parse_text


def spec_of(settings=None, **options):
    small = {"population": 16, "generations": 4, "games": 4, "turn_limit": 60}
    return RunSpec.build(game="planetwars", settings=small | (settings or {}), **{"method": "gp"} | options)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_varies_numbers_and_still_finds_subtrees(method):
    runner = Runner(spec_of({"vocabulary": "extended", "population": 24}, method=method))
    generations = [runner.step() for _ in range(4)]
    leaves = {node for each in generations[0].individuals for node in each.tree.walk() if not node.children}
    assert all(leaf.args for leaf in leaves)
    assert len(leaves) > 3 * len({leaf.name for leaf in leaves})
    assert any(each.subtrees for each in generations)


@pytest.mark.parametrize(("method", "settings"), [("gp", {}), ("ebt", {"parsimony": 0})])
def test_fitness_is_the_games_own(method, settings):
    runner = Runner(spec_of({"fitness": "paper"} | settings, method=method, opponent="random"))
    best = runner.step().best
    assert 1 < best.fitness < 8 < best.score
    assert not runner.test().is_fitness


def test_training_meets_every_opponent_on_every_map_from_both_sides():
    game = load_game("planetwars", maps=load_game("planetwars").maps[:7])
    fixtures = Fixtures(game, ("rage", "dual"))
    generations = [fixtures.training(Draws(0, generation), 7) for generation in range(5)]
    assert {sum(map(len, each)) for each in generations} == {7}
    met = {(each.opponent, *row[1:]) for mix in generations for each in mix for row in each.games.tolist()}
    assert met == set(product(("rage", "dual"), range(7), (1, 2)))


def test_a_mix_is_tested_against_each_opponent_on_the_maps_kept_back():
    runner = Runner(spec_of(opponent="Rage, hand", map_range="1-3,5", test_map_range="9-10"))
    runner.step()
    maps, held_out = load_game("planetwars").maps, runner.test()
    assert (runner.spec.maps, runner.spec.test_maps) == ((*maps[:3], maps[4]), maps[8:10])
    assert [(name, each.games) for name, each in held_out.by_opponent] == [("rage", 4), ("hand", 4)]
    assert held_out.best.wins == sum(each.wins for _, each in held_out.by_opponent)
    elsewhere = runner.spec.model_copy(update={"test_maps": ()})
    assert Runner(elsewhere, runner.state()).test().best != held_out.best
    assert spec_of(test_map_range="3-100").maps == maps[:2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": "rage,dule"}, "did you mean 'dual'"),
        ({"opponent": "rage,dual", "settings": {"games": 1}}, "games: should be at least 2"),
        ({"map_range": "0-5"}, "map_range: .* within 1-100"),
        ({"map_range": "9-3"}, "map_range"),
        ({"test_map_range": "90-101"}, "test_map_range: .* within 1-100"),
        ({"map_range": "1-50", "test_map_range": "50-80"}, "share no map"),
        ({"test_map_range": "1-100"}, "no map to train on"),
    ],
)
def test_bad_mixes_and_ranges_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        spec_of(**options)


def test_a_subtree_matches_whatever_its_numbers_and_shows_those_of_the_first_holder():
    text = "sequence\n randomValue(below={0})\n attackBase(share={0})"
    trees = [parse_text(each) for each in ("doNothing", text.format(0.2), text.format(0.9))]
    (subtree,), _ = maximal_subtrees(Forest(trees), MiningSettings())
    assert (subtree.tree, subtree.support) == (trees[1], 2 / 3)
    assert not maximal_subtrees(Forest(trees[:2]), MiningSettings()).subtrees
