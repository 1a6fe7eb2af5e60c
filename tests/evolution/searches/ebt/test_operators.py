import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from evolution.draws import Draws
from evolution.generation import Individual
from evolution.searches.ebt.breeding import Breeder
from evolution.searches.ebt.settings import EbtSettings
from evolution.variation.operators import adjusted_point, crossover, mutate, tournament, uniform_point
from evolution.variation.points import block_points, depth, node_points
from evolution.variation.shapes import FreeShape, StaticShape
from simulation.trees import parse_text

seeds = st.integers(0, 2**32)
shapes = st.sampled_from([FreeShape, StaticShape])
TREE = parse_text("selector\n sequence\n  a\n  b\n  selector\n   c\n sequence\n  d\n e\n f")


def assert_static(node, vocabulary, level=0):
    """The three rules of section 3.3."""
    assert node.name == ("selector", "sequence")[level % 2]
    letters = {"composite": "N", "condition": "c", "action": "a"}
    children = "".join(letters[vocabulary.kind(child).category] for child in node.children)
    assert re.fullmatch("N*(a|c+a+)?N*", children)
    for child in node.children:
        if child.children:
            assert_static(child, vocabulary, level + 1)


def assert_frequencies(draw, probabilities, draws=20_000):
    seen = Counter(draw() for _ in range(draws))
    possible = {key: chance for key, chance in probabilities.items() if chance}
    assert set(seen) == set(possible)
    assert chisquare([seen[key] for key in possible], [draws * p for p in possible.values()]).pvalue > 0.001


def names(*trees):
    return Counter(node.name for tree in trees for node in tree.walk())


@given(seeds, shapes, st.integers(1, 6), st.integers(7, 100))
def test_random_trees_have_their_depth_and_keep_the_cap(vocabulary, seed, shape, levels, cap):
    tree = shape(vocabulary).random_tree(Random(seed), levels, cap)
    assert vocabulary.check(tree) == tree
    assert depth(tree.root) == levels
    assert tree.size <= cap


@given(seeds, shapes, st.integers(7, 60), st.integers(3, 6))
def test_the_caps_and_the_static_constraint_survive_every_operator(vocabulary, seed, shape, cap, max_depth):
    settings = EbtSettings(
        population=12, mutation=0.5, max_nodes=cap, max_depth=max_depth, new_chromosomes=0.1
    )
    breeder = Breeder(shape(vocabulary), settings)
    population = breeder.newcomers(Draws(seed, 0))
    for generation in range(1, 8):
        rewarded_for_bloat = [Individual(tree, tree.size, 0, *birth) for tree, *birth in population]
        population = breeder.breed(Draws(seed, generation), rewarded_for_bloat, uniform_point)
        assert len(population) == 12
        for tree, _, _ in population:
            vocabulary.check(tree)
            assert tree.size <= cap
            assert depth(tree.root) <= max_depth
            if shape is StaticShape:
                assert_static(tree.root, vocabulary)


@given(seeds, shapes)
def test_crossover_moves_nodes_and_mutation_changes_exactly_one(vocabulary, seed, shape):
    random, shape = Random(seed), shape(vocabulary)
    first, second = (shape.random_tree(random, 3, 100) for _ in range(2))
    assert names(*crossover(random, first, second, shape, uniform_point)) == names(first, second)
    pairs = zip(first.walk(), mutate(random, first, shape).walk(), strict=True)
    assert sum(old.name != new.name for old, new in pairs) == 1


def test_points_are_all_nodes_but_the_top_or_else_control_nodes_and_blocks():
    assert [point.number for point in node_points(TREE)] == list(range(1, 10))
    assert [(point.kind, *point.numbers) for point in block_points(TREE)] == [
        ("sequence", 1),
        ("block", 2, 3),
        ("selector", 4),
        ("block", 5),
        ("sequence", 6),
        ("block", 7),
        ("block", 8, 9),
    ]


@pytest.mark.parametrize(("protected", "discount"), [(7, 0.9), (3, 0.5), (4, 0), (4, 1), (0, 0.5), (9, 0.5)])
def test_crossover_points_follow_equations_1_and_2(protected, discount):
    points, random = node_points(TREE), Random(1)
    total, unprotected = len(points), len(points) - protected
    chances = [1 / total] * total
    if protected and unprotected:
        raised = 1 / total + (1 - discount) / total * protected / unprotected
        chances = [discount / total] * protected + [raised] * unprotected
    assert_frequencies(
        lambda: adjusted_point(random, points, lambda point: point.number <= protected, discount).number,
        dict(enumerate(chances, start=1)),
    )


def test_a_tournament_takes_the_fittest_of_its_entrants():
    random = Random(2)
    chances = {rank: ((rank + 1) ** 3 - rank**3) / 4**3 for rank in range(4)}
    assert_frequencies(lambda: tournament(random, [10, 20, 30, 40], 3), chances)


def test_a_generation_is_the_best_tree_then_children_then_new_chromosomes(vocabulary):
    breeder = Breeder(StaticShape(vocabulary), EbtSettings(crossover=0, mutation=0))
    parents = [
        Individual(each.tree, -abs(position - 40), 0, (), "random")
        for position, each in enumerate(breeder.newcomers(Draws(1, 0)))
    ]
    offspring = breeder.breed(Draws(1, 1), parents, uniform_point)
    assert [each.origin for each in offspring] == ["elite"] + ["copy"] * 69 + ["random"] * 30
    assert offspring[0].parents == (40,)
    assert all(each.tree == parents[each.parents[0]].tree for each in offspring[:70])
