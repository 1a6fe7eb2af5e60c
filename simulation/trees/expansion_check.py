"""The last check of a tree: with its calls and goals written out, it is finite and within the limits."""

from collections.abc import Iterator
from typing import NamedTuple

from simulation.errors import InputError
from simulation.trees.arguments import at
from simulation.trees.expressions import parse_expression, terms
from simulation.trees.language import KINDS_BY_NAME, PARAMETER
from simulation.trees.meaning_check import possible_values
from simulation.trees.model import MAX_DEPTH, Node, Tree
from simulation.trees.scope import Scope

MAX_EXPANDED_SIZE = 20_000
"""Nodes, and terms of expressions."""

_NAMING_ARGUMENT = {"call": "subtree", "impulse": "subtree", "subgoal": "name", "spawngoal": "name"}


class _Extent(NamedTuple):
    size: int
    depth: int


Extents = dict[int, _Extent]
"""By the identity of a definition."""


def check_expansion(tree: Tree, scope: Scope, known: Extents) -> None:
    """Adds to `known`."""
    measurer = _Measurer(scope, known)
    size = measurer.extent(tree.root).size
    for node in tree.definitions:
        if node.name != PARAMETER.name:
            measurer.definition(node)
    for goal, limit in pool_limits(tree, scope).items():
        size += limit * sum(measurer.definition(node).size for _, node in scope.behaviours[goal])
    _check_limits(_Extent(size, 0))


def pool_limits(tree: Tree, scope: Scope) -> dict[str, int]:
    """For each goal that can be spawned, in the order of their behaviours, its places in the pool."""
    limits: dict[str, int] = {}
    for node in tree.walk():
        if node.name == "spawngoal":
            args = {each.name: each.default for each in KINDS_BY_NAME[node.name].arguments} | dict(node.args)
            most = max(map(int, possible_values(args["limit"] or 0, scope)))
            for goal in map(str, possible_values(args["name"] or "", scope)):
                limits[goal] = max(limits.get(goal, 0), most)
    return {goal: limits[goal] for goal in scope.behaviours if goal in limits}


class _Measurer:
    def __init__(self, scope: Scope, known: Extents) -> None:
        self._scope, self._known = scope, known
        self._open: list[Node] = []
        self._mask_terms = sum(1 + _terms_in(mask) for mask in scope.masks)

    def extent(self, node: Node, level: int = 1) -> _Extent:
        with at(node):
            _check_limits(_Extent(0, level))
            below = [self.extent(child, level + 1) for child in node.children] or self._named(node, level + 1)
            own = 1 + _terms_in(node) + (self._mask_terms if node.name == "tag" else 0)
            size = own + sum(each.size for each in below)
            return _check_limits(_Extent(size, 1 + max((each.depth for each in below), default=0)))

    def definition(self, node: Node, level: int = 1) -> _Extent:
        if id(node) not in self._known:
            self._check_not_open(node)
            self._open.append(node)
            self._known[id(node)] = self.extent(node, level)
            self._open.pop()
        return self._known[id(node)]

    def _named(self, node: Node, level: int) -> list[_Extent]:
        if node.name == "spawngoal":  # Its goal is written out once for the pool, so it may spawn itself.
            return [_Extent(1, 0)] * int(max(possible_values(dict(node.args).get("limit", 1), self._scope)))
        return [self.definition(target, level) for target in self._targets(node)]

    def _targets(self, node: Node) -> Iterator[Node]:
        if node.name in _NAMING_ARGUMENT:
            for name in map(str, possible_values(dict(node.args)[_NAMING_ARGUMENT[node.name]], self._scope)):
                found = (
                    self._scope.behaviours[name] if node.name == "subgoal" else [self._scope.subtrees[name]]
                )
                yield from (definition for _, definition in found)

    def _check_not_open(self, node: Node) -> None:
        for start, each in enumerate(self._open):
            if each is node:
                loop = " → ".join(str(dict(step.args)["name"]) for step in (*self._open[start:], node))
                raise InputError(f"recursion is not allowed: {loop}")


def _terms_in(node: Node) -> int:
    kind, args = KINDS_BY_NAME.get(node.name), dict(node.args)
    if kind is None or "cases" in args:
        return 0
    sources = [
        args[each.name]
        for each in kind.arguments
        if each.type in ("test", "expression") and each.name in args
    ]
    return sum(1 for source in sources for _ in terms(parse_expression(source)))


def _check_limits(extent: _Extent) -> _Extent:
    if extent.size > MAX_EXPANDED_SIZE:
        raise InputError(
            f"with its calls and goals written out, the tree is over {MAX_EXPANDED_SIZE:,} parts"
        )
    if extent.depth > MAX_DEPTH:
        raise InputError(f"with its calls and goals written out, the tree is over {MAX_DEPTH} levels deep")
    return extent
