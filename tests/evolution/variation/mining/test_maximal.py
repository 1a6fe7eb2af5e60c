import pytest

from evolution.variation.mining.forest import Forest
from evolution.variation.mining.freqt import frequent_subtrees
from evolution.variation.mining.maximal import SHOWN, maximal_subtrees
from evolution.variation.mining.protection import Protection
from evolution.variation.mining.settings import MiningSettings
from simulation.trees import Node, Tree


def sequence(*names):
    return Node("sequence", tuple(map(Node, names)))


def selector(*children):
    return Tree(Node("selector", children))


def shown(trees, **settings):
    return maximal_subtrees(Forest(trees), MiningSettings(**settings))


def test_siblings_may_be_skipped_but_not_reordered():
    trees = [Tree(sequence(*names)) for names in ("axb", "ayb", "ba", "bza")]
    subtrees, cut = shown(trees)
    assert [(each.tree.root, each.support, each.nodes) for each in subtrees] == [
        (sequence("a", "b"), 0.5, (0, 1, 3)),
        (sequence("b", "a"), 0.5, ()),
    ]
    assert not cut


@pytest.mark.parametrize(("holders", "is_frequent"), [(29, False), (30, True)])
def test_support_must_exceed_the_minimum(holders, is_frequent):
    trees = [Tree(sequence("a", "b"))] * holders + [Tree(sequence("c"))] * (50 - holders)
    assert bool(shown(trees, min_support=0.58).subtrees) == is_frequent


def test_a_converged_population_is_shown_in_a_few_parts_that_cover_it():
    tree = selector(*(sequence(f"if{n}", f"and{n}", f"do{n}") for n in range(12)))
    subtrees, cut = shown([tree] * 50)
    assert len(subtrees) <= 5
    assert len({number for each in subtrees for number in each.nodes}) >= tree.size - 3
    assert not cut
    assert frequent_subtrees(Forest([tree] * 50), MiningSettings()).cut


def test_the_list_says_when_it_was_cut():
    subtrees, cut = shown(
        [Tree(sequence(f"if{n}", f"do{n}")) for n in range(SHOWN + 1)] * 2, min_support=0.01
    )
    assert len(subtrees) == SHOWN
    assert cut


def test_very_many_like_siblings_are_mined_and_classified():
    wide = Tree(sequence(*"a" * 400))
    forest = Forest([Tree(sequence(*"aaa"))] * 9 + [wide])
    settings = MiningSettings(min_pattern_terminals=4)
    assert not maximal_subtrees(forest, settings).subtrees
    assert not Protection(wide, forest, settings).holds(range(200, 201))
    assert Protection(wide, forest, MiningSettings()).holds(range(200, 201))
