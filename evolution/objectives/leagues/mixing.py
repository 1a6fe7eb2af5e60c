"""One tree that draws one of several strategies at the start of a game, and keeps to it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from simulation.trees import Node, Tree, Vocabulary
from simulation.trees.parameters import bind

_NAMED_BY = {
    "subtree": "name",
    "call": "subtree",
    "impulse": "subtree",
    "behaviour": "name",
    "subgoal": "name",
    "spawngoal": "name",
    "tag": "name",
    "mask": "tag",
}
"""The argument in which each kind of node has a name that two strategies may both use."""


def mixed(vocabulary: Vocabulary, trees: Sequence[Tree], shares: Sequence[float]) -> Tree:
    """Raises InputError if they cannot share a tree, as when they declare one key differently."""
    if len(trees) == 1:
        return trees[0]
    parts = [[_renamed(top, number) for top in _tops(tree)] for number, tree in enumerate(trees, start=1)]
    definitions = list(dict.fromkeys(top for _, *tops in parts for top in tops))
    taken = {dict(top.args).get("name") for top in definitions} | {each.name for each in vocabulary.keys}
    key = next(name for n in count() if (name := "strategy" + "_drawn" * n) not in taken)
    choices = tuple(Node("set", args=(("key", key), ("to", n))) for n in range(1, len(trees) + 1))
    draw = Node("once", (Node("random_selector", choices, (("weights", tuple(shares)),)),))
    play = Node("switch", tuple(root for root, *_ in parts), (("on", key),))
    root = Node("sequence", (draw, play))
    return vocabulary.check(Tree(root, (Node("key", args=(("name", key),)), *definitions), root_position=1))


def _tops(tree: Tree) -> list[Node]:
    plain = bind(tree)
    return [plain.root, *plain.definitions]


def _renamed(node: Node, number: int) -> Node:
    named = _NAMED_BY.get(node.name)
    args = tuple(
        (name, f"{value}_{number}" if name == named and value != "locked" else value)
        for name, value in node.args
    )
    return replace(node, args=args, children=tuple(_renamed(child, number) for child in node.children))
