"""Creation, crossover and mutation, as the authors' program does them."""

from random import Random

from evolution.searches.gp.decisions import Fork, Path, branches, grafted, levels
from evolution.variation.leaves import nudged, random_leaf, renamed, searched_arguments
from simulation.trees import Node, Vocabulary

_MOST_REDRAWS = 100  # Some pairs, such as two forks of plain actions, have no legal swap.


def full_tree(random: Random, vocabulary: Vocabulary, level_count: int) -> Node:
    if level_count == 1:
        return random_leaf(random, random.choice(vocabulary.actions))
    decision = random_leaf(random, random.choice(vocabulary.conditions))
    yes, no = (full_tree(random, vocabulary, level_count - 1) for _ in range(2))
    return Fork(decision, yes, no).node()


def crossover(random: Random, first: Node, second: Node, max_levels: int) -> tuple[Node, Node]:
    """Swap two branches below the roots. For a child that this would spoil, the swap is drawn again.

    The other child stands: a full tree of three levels can only grow by a swap that spoils its twin.
    """

    def fits(path: Path, branch: Node) -> bool:
        is_action_under_root = len(path) == 1 and not branch.children
        return not is_action_under_root and len(path) + levels(branch) <= max_levels

    own, others = list(branches(first))[1:], list(branches(second))[1:]
    children: dict[int, Node] = {}
    for _ in range(_MOST_REDRAWS if own and others else 0):
        (here, given), (there, taken) = random.choice(own), random.choice(others)
        for number, (parent, path, branch) in enumerate([(first, here, taken), (second, there, given)]):
            if number not in children and fits(path, branch):
                children[number] = grafted(parent, path, branch)
        if len(children) == 2:
            break
    return children.get(0, first), children.get(1, second)


def mutate(random: Random, root: Node, vocabulary: Vocabulary) -> Node:
    """One decision or action gets, with equal chance, a new name or a moved number."""
    path, node = random.choice(list(branches(root)))
    if not node.children:
        return grafted(root, path, _mutant(random, node, vocabulary))
    decision, yes, no = Fork.of(node)
    return grafted(root, path, Fork(_mutant(random, decision, vocabulary), yes, no).node())


def _mutant(random: Random, leaf: Node, vocabulary: Vocabulary) -> Node:
    kind = vocabulary.kind(leaf)
    if searched_arguments(kind) and random.random() < 0.5:
        return nudged(random, leaf, kind)
    peers = vocabulary.conditions if kind.category == "condition" else vocabulary.actions
    return renamed(random, leaf, kind, random.choice(peers))
