from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from evolution.variation.mining.forest import Forest, pattern_of
from evolution.variation.mining.freqt import frequent_subtrees
from evolution.variation.mining.maximal import maximal_subtrees
from evolution.variation.mining.protection import Protection
from evolution.variation.mining.settings import MiningSettings
from evolution.variation.points import block_points, node_points
from simulation.trees import Node, Tree


def controls(children):
    return st.builds(
        Node, st.sampled_from(["selector", "sequence"]), st.lists(children, min_size=1, max_size=4).map(tuple)
    )


nodes = st.recursive(st.sampled_from("abc").map(Node), controls, max_leaves=4)
trees = controls(nodes).filter(lambda root: root.size <= 12).map(Tree)


@st.composite
def forests(draw):
    """Trees that share parts, as those of a population do."""
    parts = st.sampled_from(draw(st.lists(nodes, min_size=1, max_size=4)))
    related = controls(parts).filter(lambda root: root.size <= 12).map(Tree)
    return draw(st.lists(related | trees, min_size=1, max_size=6))


@st.composite
def bounds(draw):
    min_nodes, min_terminals = draw(st.integers(2, 8)), draw(st.integers(1, 4))
    unusual = MiningSettings(
        min_support=draw(st.sampled_from([0.1, 0.3, 0.5, 0.75])),
        min_pattern_nodes=min_nodes,
        min_pattern_terminals=min_terminals,
        max_pattern_nodes=max(min_nodes, min_terminals + 1) + draw(st.integers(0, 5)),
    )
    return draw(st.sampled_from([MiningSettings(), unusual]))


def rooted(node, number):
    """Every pattern rooted at `node` whose terminals are leaves, with the numbers of its nodes."""
    choices, child_number = [], number + 1
    for child in node.children:
        choices.append([None, *rooted(child, child_number)])
        child_number += child.size
    for choice in product(*choices):
        kept = [each for each in choice if each]
        if kept or not node.children:
            numbers = (number, *(n for _, below in kept for n in below))
            yield Node(node.name, tuple(pattern for pattern, _ in kept)), numbers


def occurrences(tree):
    return [each for number, node in enumerate(tree.walk()) for each in rooted(node, number)]


def patterns_in(tree):
    return {pattern for pattern, _ in occurrences(tree)}


def counts(forest):
    return Counter(pattern for tree in forest for pattern in patterns_in(tree))


def frequent(forest, bounds):
    return {
        pattern: count / len(forest)
        for pattern, count in counts(forest).items()
        if Fraction(count, len(forest)) > Fraction(str(bounds.min_support))
        and (count > 1 or len(forest) == 1)
        and bounds.min_pattern_nodes <= pattern.size <= bounds.max_pattern_nodes
        and sum(not node.children for node in pattern.walk()) >= bounds.min_pattern_terminals
    }


@given(forests(), trees)
def test_support_counts_the_trees_that_hold_a_pattern(forest, stranger):
    expected, indexed = counts(forest), Forest(forest)
    for pattern in {*expected, *patterns_in(stranger)}:
        assert indexed.count(pattern_of(pattern)) == expected[pattern]


@settings(max_examples=100)
@given(forests(), bounds())
def test_freqt_lists_every_frequent_pattern_once(forest, bounds):
    subtrees, cut = frequent_subtrees(Forest(forest), bounds)
    expected = frequent(forest, bounds)
    assert not cut
    assert len(subtrees) == len(expected)
    assert {each.tree.root: each.support for each in subtrees} == expected


@settings(max_examples=150)
@given(forests(), bounds())
def test_shown_patterns_are_frequent_maximal_ranked_and_located(forest, bounds):
    subtrees, _ = maximal_subtrees(Forest(forest), bounds)
    expected = frequent(forest, bounds)
    parts = {part for pattern in expected for part in patterns_in(Tree(pattern)) - {pattern}}
    ranks = [(each.support, each.tree.size) for each in subtrees]
    assert ranks == sorted(ranks, reverse=True)
    assert len({each.tree for each in subtrees}) == len(subtrees)
    for tree, support, numbers in subtrees:
        assert expected[tree.root] == support
        assert tree.root not in parts
        places = [place for pattern, place in occurrences(forest[0]) if pattern == tree.root]
        assert numbers in (places or [()])
    if bounds == MiningSettings():
        assert bool(subtrees) == bool(expected)


@settings(max_examples=150)
@given(forests(), trees, bounds())
def test_a_point_is_protected_when_a_frequent_pattern_holds_it_below_its_root(forest, stranger, bounds):
    expected, indexed = frequent(forest, bounds), Forest(forest)
    for tree in (*forest, stranger):
        insides = [set(numbers[1:]) for pattern, numbers in occurrences(tree) if pattern in expected]
        protection = Protection(tree, indexed, bounds)
        for point in node_points(tree) + block_points(tree):
            assert protection.holds(point.numbers) == any(set(point.numbers) <= each for each in insides)
