"""The nodes and keys that one game's trees may use, and the check of a tree against them."""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace
from functools import partial

from simulation.errors import InputError, unknown
from simulation.schema import Json
from simulation.trees.expansion_check import check_expansion
from simulation.trees.foreign import foreign_cause
from simulation.trees.kinds import Key, NodeKind
from simulation.trees.language import LANGUAGE
from simulation.trees.meaning_check import check_meaning
from simulation.trees.model import Node, Tree
from simulation.trees.scope import Scope
from simulation.trees.shape_check import checked_shape

_SYNONYMS = {"fallback": "selector", "priority": "selector", "inverter": "not", "succeeder": "force"}
"""Other engines' names, which are too unlike ours to be caught as misspellings."""
_USES = {"subtree": "call(subtree={})", "behaviour": "subgoal(name={})"}


class Vocabulary:
    def __init__(
        self,
        leaves: Iterable[NodeKind],
        keys: Iterable[Key] = (),
        searched: Iterable[NodeKind] = (),
        *,
        searches_keys: bool = True,
    ) -> None:
        """Searches build from `conditions` and `actions`: those of `searched`, or else of all the leaves."""
        self.leaves = tuple(leaves)
        self.keys = tuple(keys)
        self.outputs = tuple(key for key in self.keys if key.output)
        self.searched_keys = tuple(
            key for key in self.keys if searches_keys and not key.output and key.name != "score"
        )
        """Those over which a search writes conditions. The score is what it is after, not what a bot sees."""
        searched = tuple(searched) or self.leaves
        self.conditions = tuple(leaf for leaf in searched if leaf.category == "condition")
        self.actions = tuple(leaf for leaf in searched if leaf.category == "action")
        self.kinds = (*LANGUAGE, *self.leaves)
        self._by_folded_name = {kind.name.casefold(): kind for kind in self.kinds}
        if len(self._by_folded_name) != len(self.kinds):
            raise ValueError("a leaf has the name of another node")

    def narrowed(self, names: Collection[str]) -> "Vocabulary":
        """The same, but searches build from only these leaves, and test only these keys."""
        narrow, chosen = copy(self), [leaf for leaf in self.leaves if leaf.name in names]
        narrow.conditions = tuple(leaf for leaf in chosen if leaf.category == "condition")
        narrow.actions = tuple(leaf for leaf in chosen if leaf.category == "action")
        narrow.searched_keys = tuple(key for key in self.searched_keys if key.name in names)
        return narrow

    def kind(self, node: Node, definitions: Iterable[Node] = ()) -> NodeKind:
        kind = self._by_folded_name.get(node.name.casefold())
        if kind is None:
            cause = foreign_cause(node) or unknown("node", node.name, (kind.name for kind in self.kinds))
            if synonym := _SYNONYMS.get(node.name.casefold()):
                cause = f"unknown node '{node.name}'; here it is called '{synonym}'"
            if use := _use_of(node.name, definitions):
                cause = f"unknown node '{node.name}'; to use what you defined, write {use}"
            raise InputError(cause, line=node.line, column=node.column)
        return kind

    def check(self, tree: Tree) -> Tree:
        """The tree with every name spelt as declared.

        Raises InputError unless the game can run it, whatever the values of its parameters.
        """
        kind_of = partial(self.kind, definitions=tree.definitions)
        root, *definitions = (checked_shape(node, kind_of) for node in (tree.root, *tree.definitions))
        tree = replace(tree, root=root, definitions=tuple(definitions))
        scope = Scope(tree, self.keys)
        with_arguments = [node for node in tree.walk() if node.args]
        for node in with_arguments:
            check_meaning(node, self.kind(node), scope)
        if with_arguments:
            check_expansion(tree, scope)
        return tree

    def describe(self) -> Json:
        return [kind.describe() for kind in self.kinds]


def _use_of(name: str, definitions: Iterable[Node]) -> str | None:
    """The node that runs the definition of this name, if there is one."""
    for definition in definitions:
        if ("name", name) in definition.args and (use := _USES.get(definition.name.casefold())):
            return use.format(name)
    return None
