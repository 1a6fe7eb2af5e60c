"""The nodes and keys that one game's trees may use, and the check of a tree against them."""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace
from functools import partial

from simulation.errors import InputError, unknown
from simulation.schema import Json
from simulation.trees.expansion_check import Extents, check_expansion
from simulation.trees.foreign import foreign_cause
from simulation.trees.kinds import Key, NodeKind
from simulation.trees.language import LANGUAGE, PARAMETER
from simulation.trees.meaning_check import check_meaning
from simulation.trees.model import Node, Tree
from simulation.trees.remembering import once_a_line
from simulation.trees.scope import Scope
from simulation.trees.shape_check import checked_shape

_SYNONYMS = {"fallback": "selector", "priority": "selector", "inverter": "not", "succeeder": "force"}
"""Other engines' names, which are too unlike ours to be caught as misspellings."""
_OUTLINES_KEPT = 16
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
        self._sound: dict[object, tuple[tuple[Node, ...], Extents]] = {}
        """Definitions that passed lately, whatever their parameters' defaults. Offspring share them."""
        self._spelt: dict[int, Node] = {}
        """The same, by identity."""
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
        shaped = partial(checked_shape, kind_of=partial(self.kind, definitions=tree.definitions))
        root = shaped(tree.root)
        spelt = self._spelt
        definitions = tuple(top if id(top) in spelt else shaped(top) for top in tree.definitions)
        tree = replace(tree, root=root, definitions=definitions)
        scope = Scope(tree, self.keys)
        outline = tuple(
            _domain(top, PARAMETER) if top.name == PARAMETER.name else id(top) for top in definitions
        )
        known = self._sound.get(outline)
        extents = dict(known[1]) if known else {}
        tops = (root, *(scope.masks if known else definitions))  # A mask may name a tag of the root's.
        with_arguments = [node for top in tops for node in top.walk() if node.args]
        for node in with_arguments:
            check_meaning(node, self.kind(node), scope)
        if with_arguments or definitions:
            check_expansion(tree, scope, extents)
        if len(self._sound) >= _OUTLINES_KEPT:
            self._sound, self._spelt = {}, {}
        self._spelt.update((id(top), top) for top in definitions if not known)
        self._sound[outline] = definitions, extents
        return tree

    def describe(self) -> Json:
        return [kind.describe() for kind in self.kinds]


@once_a_line
def _domain(parameter: Node, _: NodeKind) -> str:
    return repr([each for each in parameter.args if each[0] != "default"])


def _use_of(name: str, definitions: Iterable[Node]) -> str | None:
    """The node that runs the definition of this name, if there is one."""
    for definition in definitions:
        if ("name", name) in definition.args and (use := _USES.get(definition.name.casefold())):
            return use.format(name)
    return None
