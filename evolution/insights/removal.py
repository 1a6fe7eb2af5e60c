"""Taking branches out of a tree, and the definitions that nothing uses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evolution.insights.flow import with_children
from simulation.trees import Node, Tree
from simulation.trees.expressions import IDENTIFIER
from simulation.trees.model import Reference, Value

_BY_POSITION = ("switch", "time_selector")
_COUNTS = ("successes", "failures", "needed")


class Branch(NamedTuple):
    """A node with siblings, which the tree can do without."""

    number: int
    depth: int
    node: Node


def branches_of(tree: Tree) -> list[Branch]:
    """In the order of their numbers."""

    def below(node: Node, number: int, depth: int) -> Iterator[Branch]:
        number += 1
        for child in node.children:
            if len(node.children) > 1:
                yield Branch(number, depth, child)
            yield from below(child, number, depth + (len(node.children) > 1))
            number += child.size

    return [branch for number, top in _numbered_tops(tree) for branch in below(top, number, 0)]


def without(tree: Tree, number: int) -> Tree:
    """The tree without a node that has siblings. Where their positions count, `fail` takes its place."""
    root, *definitions = (_without(top, number - first) for first, top in _numbered_tops(tree))
    return replace(tree, root=root, definitions=tuple(definitions))


def _numbered_tops(tree: Tree) -> Iterator[tuple[int, Node]]:
    number = 0
    for top in (tree.root, *tree.definitions):
        yield number, top
        number += top.size


def _without(node: Node, offset: int) -> Node:
    if not 0 < offset < node.size:
        return node
    children, offset = list(node.children), offset - 1
    position = 0
    while offset >= children[position].size:
        offset -= children[position].size
        position += 1
    if not offset and len(children) == 1:
        return node
    if not offset and node.name not in _BY_POSITION:
        return keeping_children(node, [n for n in range(len(children)) if n != position])
    children[position] = _without(children[position], offset) if offset else Node("fail")
    return with_children(node, children)


def keeping_children(node: Node, positions: Sequence[int]) -> Node:
    """The node with only some children, and with its arguments fitted to them."""

    def fitted(name: str, value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(value[n] for n in (positions[:-1] if name == "lengths" else positions))
        return min(value, len(positions)) if name in _COUNTS and isinstance(value, int) else value

    args = tuple((name, fitted(name, value)) for name, value in node.args)
    return replace(node, children=tuple(node.children[n] for n in positions), args=args)


def without_unused_definitions(tree: Tree) -> Tree:
    """Any mention of a name counts as a use, as in a log's message or among a parameter's choices."""
    by_name = defaultdict(list)
    for top in tree.definitions:
        for name in _names_of(top, tree):
            by_name[name].append(top)
    used = {id(top) for top in tree.tops() if top is tree.root or top.name == "btcpp"}
    pending = [tree.root]
    while pending and by_name:
        for word in _mentions(pending.pop()):
            found = [top for top in by_name.pop(word, ()) if id(top) not in used]
            used.update(map(id, found))
            pending += found
    written = tree.tops()
    tops = [top for top in written if id(top) in used]
    if tops[0] is not written[0]:  # The comment that opens a file is about all of it.
        tops[0] = replace(tops[0], comments=(*written[0].comments, *tops[0].comments))
    return Tree.of(tops, tree.closing_comments)


def _names_of(definition: Node, tree: Tree) -> list[str]:
    """The words that keep a definition. A mask is kept by its tag, or by any that its parameter can name."""
    args = dict(definition.args)
    name = args.get("name", args.get("tag"))
    if not isinstance(name, Reference):
        return [str(name)]
    declared = (dict(top.args) for top in tree.definitions if top.name == "parameter")
    return [word for each in declared if each["name"] == name.name for word in _words(each["choices"])]


def _mentions(top: Node) -> Iterator[str]:
    return (word for node in top.walk() for _, value in node.args for word in _words(value))


def _words(value: Value) -> list[str]:
    if isinstance(value, tuple):
        return [word for item in value for word in _words(item)]
    return [str(value), *re.findall(IDENTIFIER, str(value))]
