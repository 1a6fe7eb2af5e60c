"""The nodes that one game's trees may use, and the check of a tree against them."""

from collections.abc import Iterable
from dataclasses import replace

from simulation.errors import InputError, unknown
from simulation.schema import Json
from simulation.trees.kinds import LANGUAGE, NodeKind
from simulation.trees.model import Node, Tree


class Vocabulary:
    def __init__(self, leaves: Iterable[NodeKind]) -> None:
        self.leaves = tuple(leaves)
        self.conditions = tuple(leaf for leaf in self.leaves if leaf.category == "condition")
        self.actions = tuple(leaf for leaf in self.leaves if leaf.category == "action")
        self.kinds = (*LANGUAGE, *self.leaves)
        self._by_folded_name = {kind.name.casefold(): kind for kind in self.kinds}

    def kind(self, node: Node) -> NodeKind:
        kind = self._by_folded_name.get(node.name.casefold())
        if kind is None:
            raise _fault(node, unknown("node", node.name, (kind.name for kind in self.kinds)))
        return kind

    def check(self, tree: Tree) -> Tree:
        """The tree with every name spelt as declared. Raises InputError if the game cannot run it."""
        return replace(tree, root=self._checked(tree.root))

    def describe(self) -> Json:
        return [kind.describe() for kind in self.kinds]

    def _checked(self, node: Node) -> Node:
        kind = self.kind(node)
        if node.args:
            raise _fault(node, f"{kind.name} takes no arguments")
        if kind.is_leaf and node.children:
            raise _fault(node.children[0], f"{kind.name} is a leaf, so nothing can be indented under it")
        if not kind.is_leaf and not node.children:
            raise _fault(node, f"{kind.name} needs at least one child, indented under it")
        children = tuple(map(self._checked, node.children))
        if kind.name == node.name and all(a is b for a, b in zip(children, node.children, strict=True)):
            return node
        return replace(node, name=kind.name, children=children)


def _fault(node: Node, cause: str) -> InputError:
    return InputError(cause, line=node.line, column=node.column)
