"""Binary decision trees, written as behaviour trees.

`if (decision) yes else no` is a selector of two children: a sequence of the decision and `yes`, then `no`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from simulation.trees import Node, Tree, Vocabulary, node_label
from simulation.trees.language import SELECTOR, SEQUENCE


class Fork(NamedTuple):
    decision: Node
    yes: Node
    no: Node

    @classmethod
    def of(cls, node: Node) -> "Fork":
        guarded, no = node.children
        decision, yes = guarded.children
        return cls(decision, yes, no)

    def node(self) -> Node:
        return Node(SELECTOR.name, (Node(SEQUENCE.name, (self.decision, self.yes)), self.no))


Path = tuple[bool, ...]
"""The answers that lead from the root to a fork or an action."""


def branches(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Every fork and action, the root first."""
    yield path, node
    if node.children:
        fork = Fork.of(node)
        yield from branches(fork.yes, (*path, True))
        yield from branches(fork.no, (*path, False))


def levels(node: Node) -> int:
    """An action alone has one."""
    return 1 + max(len(path) for path, _ in branches(node))


def grafted(node: Node, path: Path, branch: Node) -> Node:
    """`node` with `branch` at `path`."""
    if not path:
        return branch
    decision, yes, no = Fork.of(node)
    if path[0]:
        return Fork(decision, grafted(yes, path[1:], branch), no).node()
    return Fork(decision, yes, grafted(no, path[1:], branch)).node()


def breach(tree: Tree, vocabulary: Vocabulary) -> str | None:
    """Why a user's tree is not a binary decision tree, if it is not."""
    if tree.definitions:
        return f"it defines a {tree.definitions[0].name}"

    def is_leaf(node: Node, category: str) -> bool:
        kind = vocabulary.kind(node)
        return kind.category == category and kind.opcode is not None

    for _, node in branches(tree.root):
        is_fork = _is_pair(node, SELECTOR.name) and _is_pair(node.children[0], SEQUENCE.name)
        if not (is_leaf(Fork.of(node).decision, "condition") if is_fork else is_leaf(node, "action")):
            return (
                f"{node_label(node)} on line {node.line} is neither one of the game's actions,"
                " nor a selector of a sequence (a condition, then a branch) and another branch"
            )
    return None


def _is_pair(node: Node, name: str) -> bool:
    return node.name == name and not node.args and len(node.children) == 2
