"""The names that a tree defines."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from simulation.errors import InputError, quoted
from simulation.trees.arguments import argument_values, at, check_identifier
from simulation.trees.expressions import RESERVED_WORDS, TIME, type_of_constant
from simulation.trees.kinds import Key, ValueType
from simulation.trees.language import BEHAVIOUR, KEY, MASK, PARAMETER, SUBTREE
from simulation.trees.model import Node, Tree
from simulation.trees.parameters import MAX_PARAMETERS, Parameter

Numbered = tuple[int, Node]


class Scope:
    """Built from a tree whose names are spelt as declared. Raises InputError if two definitions clash."""

    def __init__(self, tree: Tree, game_keys: Iterable[Key]) -> None:
        self.game_keys = {key.name: key for key in game_keys}
        self.own_keys: dict[str, Key] = {}
        self.parameters: dict[str, Parameter] = {}
        self.subtrees: dict[str, Numbered] = {}
        self.behaviours: defaultdict[str, list[Numbered]] = defaultdict(list)
        self.masks: list[Node] = []
        self._tree = tree
        number = tree.root.size
        for node in tree.definitions:
            with at(node):
                self._define(number, node)
            number += node.size

    @cached_property
    def writable_keys(self) -> dict[str, Key]:
        return {name: key for name, key in self.game_keys.items() if key.output or key.shared} | self.own_keys

    @cached_property
    def tags(self) -> set[str]:
        return {str(dict(node.args)["name"]) for node in self._tree.walk() if node.name == "tag"}

    @cached_property
    def types(self) -> dict[str, ValueType]:
        """Of all that an expression may use."""
        types: dict[str, ValueType] = {TIME: "int"}
        types |= {name: key.type for name, key in (self.game_keys | self.own_keys).items()}
        for name, parameter in self.parameters.items():
            found = {
                "word" if isinstance(each, str) else type_of_constant(each) for each in parameter.extremes()
            }
            if found in ({"bool"}, {"int"}, {"real"}, {"int", "real"}):
                types[f"${name}"] = "bool" if "bool" in found else "real" if "real" in found else "int"
        return types

    def _define(self, number: int, node: Node) -> None:
        name = str(dict(node.args).get("name"))
        if node.name == KEY.name:
            self._define_key(name, node)
        elif node.name == PARAMETER.name:
            self._define_parameter(name, node)
        elif node.name == SUBTREE.name:
            _check_new("subtree", name, self.subtrees)
            self.subtrees[name] = (number, node)
        elif node.name == BEHAVIOUR.name:
            self.behaviours[name].append((number, node))
        elif node.name == MASK.name:
            self.masks.append(node)

    def _define_key(self, name: str, node: Node) -> None:
        check_identifier(name)
        if name.casefold() in RESERVED_WORDS or name in self.game_keys:
            raise InputError(f"the name {quoted(name)} already has a meaning in expressions")
        _check_new("key", name, self.own_keys)
        self.own_keys[name] = Key(name, argument_values(node, KEY, {})["type"], node.remark)

    def _define_parameter(self, name: str, node: Node) -> None:
        check_identifier(name)
        _check_new("parameter", name, self.parameters)
        if len(self.parameters) == MAX_PARAMETERS:
            raise InputError(f"the tree is over the limit of {MAX_PARAMETERS} parameters")
        self.parameters[name] = Parameter.declared(node)


def _check_new(what: str, name: str, known: Iterable[str]) -> None:
    if name in known:
        raise InputError(f"the {what} {quoted(name)} is defined twice")
