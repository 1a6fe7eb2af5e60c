import json
from random import Random

import pytest

from evolution.runner import Runner
from evolution.spec import RunSpec
from evolution.variation.shapes import StaticShape
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import parse_text

PLAIN = "selector\n  sequence\n    isInedibleGhostCloseMed\n    moveAwayFromGhost\n  moveToEatAnyPill\n"
RICH = """
parameter(name=patience, min=1, max=50, default=10)
key(name=meals)
mask(tag=greedy, when="meals > 500")
selector(memory=true)
  cooldown(ticks=$patience)
    call(subtree=eat)
  random_selector(weights=[1, 2])
    tag(name=greedy)
      moveToEatAnyPill
    call(subtree=eat)
subtree(name=eat)
  sequence
    set(key=meals, to="meals + 1")
    moveToEatAnyPill
"""
CLASHING = "key(name=meals, type=bool)\nsequence\n  set(key=meals, to=true)\n  moveToEatAnyPill\n"


def spec(method, *seeds, **settings):
    small = {"population": 20, "generations": 6, "games": 1, "tick_limit": 100}
    return RunSpec.build(game="pacman", method=method, settings=small | settings, seed_trees=seeds)


def test_seeds_lead_the_first_generation():
    first = Runner(spec("ebt-hc", PLAIN)).step().individuals
    assert (first[0].tree, first[0].origin, len(first)) == (parse_text(PLAIN), "seed", 20)


@pytest.mark.parametrize("method", ["ebt", "ebt-dc"])
def test_seeds_in_the_full_language_breed_trees_that_run_and_resume(method):
    seeded = spec(method, *[RICH] * 8, *[CLASHING] * 4, "moveToEatAnyPill", mutation=0.5, tournament_size=1)
    runner = Runner(seeded)
    runner.step()
    resumed = Runner(seeded, state=json.loads(json.dumps(runner.state())))
    bred = set()
    for _ in range(5):
        trees = [each.tree for each in runner.step().individuals]
        assert trees == [each.tree for each in resumed.step().individuals]
        bred |= {runner.game.vocabulary.check(tree) for tree in trees if tree.definitions}
    assert len(bred) > 10


@pytest.mark.parametrize(
    ("method", "seed", "settings", "message"),
    [
        ("ebt-hc", RICH, {}, "defines a parameter; choose the method ebt or ebt-dc"),
        ("ebt-sc", "sequence\n  moveToEatAnyPill", {}, "line 1 stands where a plain selector must"),
        ("ebt-sc", "selector\n  wait", {}, "wait on line 2 is not one of the game's leaves"),
        ("ebt-sc", "selector\n  moveToEatAnyPill\n  isInedibleGhostCloseMed", {}, "conditions followed by"),
        ("ebt", RICH, {"max_nodes": 10}, "14 nodes, over the size cap of 10; raise max_nodes"),
        ("ebt", "not\n not\n  not\n   not\n    wait", {"max_depth": 3}, "raise max_depth"),
    ],
)
def test_a_seed_that_cannot_be_bred_is_refused(method, seed, settings, message):
    with pytest.raises(InputError, match=f"starting tree 2.*{message}"):
        spec(method, PLAIN, seed, **settings)


def test_what_the_static_constraint_makes_it_takes_back_as_a_seed():
    shape = StaticShape(load_game("pacman").vocabulary)
    assert not any(shape.breach(shape.random_tree(Random(seed), 1 + seed % 5, 60)) for seed in range(200))
