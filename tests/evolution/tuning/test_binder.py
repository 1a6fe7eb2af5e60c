from random import Random

import pytest

from evolution.searches.tuners.binder import Binder
from evolution.variation.space import Space
from simulation.games import game_names, load_game
from simulation.trees import compile_tree, to_text
from simulation.trees.parameters import parameters_of

EVERY_USE = """
parameter(name=first, type=int, min=0, max=900, default=1)
parameter(name=both, type=int, min=1, max=9, default=1)
parameter(name=branch, type=int, min=1, max=2, default=1)
parameter(name=weight, type=real, min=0.5, max=2, default=1)
parameter(name=near, type=real, min=-5, max=30, default=1)
parameter(name=start, type=int, min=0, max=9, default=1)
parameter(name=unused, type=int, min=0, max=9, default=1)
key(name=mood, type=real, default=$start)
time_selector(lengths=[$first, 70, $both, $first])
  cooldown(ticks=$both)
    moveToEatAnyPill
  switch(on="$branch")
    moveToEatAnyPill
    moveAwayFromGhost
  random_selector(weights=[$weight, 1])
    moveToEatAnyPill
    moveAwayFromGhost
  set(key=mood, to="$near * 2 + mood - $first")
  guard(context="danger_distance < $near")
    moveAwayFromGhost
"""


def tunable_trees():
    yield pytest.param("pacman", EVERY_USE, id="every use")
    for game in game_names():
        for name, tree in load_game(game).built_in_trees().items():
            if parameters_of(tree):
                yield pytest.param(game, to_text(tree), id=f"{game} {name}")


@pytest.mark.parametrize(("game", "text"), list(tunable_trees()))
def test_binding_gives_exactly_what_compiling_gives(game, text):
    game = load_game(game)
    tree = game.read_tree(text)
    space, binder = Space(tree, {}), Binder(tree, game.vocabulary)
    for seed in range(12):
        vector = space.random(Random(seed))
        bound, compiled = (
            binder.program(vector),
            compile_tree(tree, game.vocabulary, values=space.values(vector)),
        )
        assert (bound.code == compiled.code).all()
        assert (bound.memory_size, bound.keys) == (compiled.memory_size, compiled.keys)
