from collections import Counter
from random import Random

import pytest

from evolution.runner import Runner
from evolution.searches.gp.decisions import branches, breach, levels
from evolution.searches.gp.operators import crossover, full_tree, mutate
from evolution.spec import RunSpec
from simulation.errors import InputError
from simulation.games import load_game
from simulation.planetwars.authors_text import read_authors_text, write_authors_text
from simulation.trees import Tree

PAPER = load_game("planetwars").vocabulary
EXTENDED = load_game("planetwars", {"vocabulary": "extended"}).vocabulary


def leaves(*roots):
    return [node for root in roots for node in root.walk() if not node.children]


def test_gp_has_the_authors_settings():
    spec = RunSpec.build(game="planetwars", method="gp")
    authors = {"population": 32, "games": 30, "children": 0.5, "tournament_size": 2, "sides": 1}
    authors |= {"crossover": 1, "mutation": 1, "initial_levels": 3, "max_levels": 7}
    assert authors.items() <= spec.method_settings.items()


def test_founders_are_full_trees_that_the_authors_text_can_hold():
    trees = [Tree(full_tree(Random(seed), PAPER, 3)) for seed in range(100)]
    for tree in trees:
        assert Counter(PAPER.kind(leaf).category for leaf in leaves(tree.root)) == {
            "condition": 3,
            "action": 4,
        }
        assert read_authors_text(write_authors_text(tree, PAPER)) == tree
    assert len({leaf.name for tree in trees for leaf in leaves(tree.root)}) == 7 + 24


def test_crossover_grows_trees_up_to_the_cap_keeps_their_roots_and_puts_no_action_under_a_root():
    random = Random(1)
    seen, swaps = set(), 0
    for _ in range(300):
        parents = [full_tree(random, PAPER, random.choice((3, 4))) for _ in range(2)]
        children = crossover(random, *parents, 4)
        assert set(leaves(*children)) <= set(leaves(*parents))
        swaps += Counter(leaves(*children)) == Counter(leaves(*parents))
        for child, parent in zip(children, parents, strict=True):
            assert leaves(child)[0] == leaves(parent)[0]
            assert all(node.children for path, node in branches(child) if len(path) == 1)
            seen.add((levels(parent), levels(child)))
    assert seen == {(3, 3), (3, 4), (4, 4)}
    assert swaps > 150


def test_parents_without_a_legal_swap_are_left_alone():
    stumps = tuple(full_tree(Random(seed), PAPER, 2) for seed in range(2))
    assert crossover(Random(0), *stumps, 7) == stumps


def test_mutation_changes_one_name_or_moves_one_number_by_up_to_a_quarter():
    random, kinds = Random(2), Counter()
    for _ in range(400):
        parent = full_tree(random, PAPER, 3)
        pairs = zip(leaves(parent), leaves(mutate(random, parent, PAPER)), strict=True)
        changed = [(old, new) for old, new in pairs if old != new]
        assert len(changed) <= 1
        for old, new in changed:
            step = abs(new.args[0][1] - old.args[0][1])
            assert step <= 0.25 + 1e-9 if old.name == new.name else step == 0
            kinds[old.name == new.name] += 1
    assert min(kinds[True], kinds[False]) > 150


def test_mutants_stay_within_their_ranges():
    random = Random(3)
    root = full_tree(random, EXTENDED, 2)
    for _ in range(300):
        root = mutate(random, root, EXTENDED)
        assert breach(EXTENDED.check(Tree(root)), EXTENDED) is None


def test_survivors_age_play_again_and_name_their_place():
    runner = Runner(RunSpec.build(game="planetwars", method="gp", settings={"population": 12, "games": 3}))
    before, after = runner.step().individuals, runner.step().individuals
    assert {(each.age, each.parents) for each in before} == {(1, ())}
    survivors = [each for each in after if each.origin == "survivor"]
    assert len(after) == 12 > len(survivors) >= 6
    assert all(each.age == 2 and each.tree == before[each.parents[0]].tree for each in survivors)
    assert any(each.fitness != before[each.parents[0]].fitness for each in survivors)
    assert {each.age for each in after if each.origin != "survivor"} == {1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("selector\n doNothing\n attackBase", "selector on line 1 is neither"),
        ("selector\n sequence\n  attackBase\n  doNothing\n doNothing", "if-else"),
        ("if(randomValue<0.5)doNothing(0);else " * 7 + "doNothing(0);", "8 levels, over the cap of 7"),
    ],
)
def test_a_starting_tree_must_be_a_decision_tree_within_the_cap(text, cause):
    with pytest.raises(InputError, match=cause):
        RunSpec.build(game="planetwars", method="gp", seed_trees=[text])
