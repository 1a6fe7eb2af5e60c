"""Places in a tree where an operator can cut."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from simulation.trees import Node, Tree

BLOCK = "block"


class Point(NamedTuple):
    """Adjacent siblings that move as one: a single subtree, or a block of leaves."""

    number: int
    """That of the first."""
    nodes: tuple[Node, ...]
    kind: str = ""
    """Only points of one kind are swapped."""

    @property
    def numbers(self) -> range:
        return range(self.number, self.number + len(self.nodes))


def node_points(tree: Tree) -> list[Point]:
    """Every node below the root. Definitions are never cut."""
    return [Point(number, (node,)) for number, node in enumerate(tree.root.walk())][1:]


def block_points(tree: Tree) -> list[Point]:
    """Every control node but the top one, and every whole block."""
    return list(_block_points(tree.root, 1))


def _block_points(parent: Node, number: int) -> Iterator[Point]:
    for are_leaves, siblings in groupby(parent.children, key=lambda child: not child.children):
        if are_leaves:
            block = tuple(siblings)
            yield Point(number, block, BLOCK)
            number += len(block)
        else:
            for node in siblings:
                yield Point(number, (node,), node.name)
                yield from _block_points(node, number + 1)
                number += node.size


def replaced(tree: Tree, point: Point, nodes: Sequence[Node]) -> Tree:
    """`tree` with `nodes` in place of those at `point`."""

    def spliced(siblings: tuple[Node, ...], number: int) -> tuple[Node, ...]:
        position = 0
        while number + siblings[position].size <= point.number:
            number += siblings[position].size
            position += 1
        if number == point.number:
            return (*siblings[:position], *nodes, *siblings[position + len(point.nodes) :])
        above = siblings[position]
        rebuilt = Node(above.name, spliced(above.children, number + 1), above.args)
        return (*siblings[:position], rebuilt, *siblings[position + 1 :])

    return Tree(spliced((tree.root,), 0)[0], tree.definitions)


def with_leaves(tree: Tree, change: Callable[[Node], Node]) -> Tree:
    """`tree` with what `change` makes of each leaf below the root, in the order written."""

    def changed(node: Node) -> Node:
        return (
            Node(node.name, tuple(map(changed, node.children)), node.args) if node.children else change(node)
        )

    return replace(tree, root=changed(tree.root))


def depth(node: Node) -> int:
    """The levels below `node`."""
    level, levels = node.children, 0
    while level:
        level, levels = tuple(child for each in level for child in each.children), levels + 1
    return levels
