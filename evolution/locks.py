"""Trees of which some branches are locked, and the parts that are left to evolve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from simulation.errors import InputError
from simulation.trees import Node, Tree

LOCK = "tag(name=locked)"
_OPENING = Node("?")
_CHAINS = ("selector", "sequence")


@dataclass(frozen=True)
class Frame:
    """The locked branches, the nodes above them and the definitions, with an opening for each other part.

    Neighbours in a selector or a sequence are one part.
    """

    tree: Tree

    @classmethod
    def split(cls, tree: Tree) -> tuple[Self, list[Node]]:
        for node in (node for top in tree.definitions for node in top.walk() if _is_lock(node)):
            cause = f"{LOCK} belongs in the main tree, around the call; definitions then stay as they are"
            raise InputError(cause, line=node.line)
        parts: list[Node] = []
        return cls(replace(tree, root=_opened(tree.root, parts))), parts

    def joined(self, parts: Sequence[Node]) -> Tree:
        return replace(self.tree, root=_filled(self.tree.root, iter(parts)))


def has_locks(tree: Tree) -> bool:
    return any(map(_is_lock, tree.walk()))


def _is_lock(node: Node) -> bool:
    return node.name == "tag" and str(dict(node.args).get("name")).casefold() == "locked"


def _opened(node: Node, parts: list[Node]) -> Node:
    if _is_lock(node):
        return node
    children: list[Node] = []
    for kept, group in groupby(node.children, key=lambda child: any(map(_is_lock, child.walk()))):
        run = tuple(group)
        if kept:
            children += [_opened(child, parts) for child in run]
        else:
            own = [Node(node.name, run, node.args)] if node.name in _CHAINS and len(run) > 1 else run
            parts += own
            children += [_OPENING] * len(own)
    return replace(node, children=tuple(children))


def _filled(node: Node, parts: Iterator[Node]) -> Node:
    if _is_lock(node):
        return node
    children: list[Node] = []
    for child in node.children:
        if child != _OPENING:
            children.append(_filled(child, parts))
            continue
        part = next(parts)
        merges = node.name in _CHAINS and (part.name, part.args) == (node.name, node.args)
        children += part.children if merges else [part]
    return replace(node, children=tuple(children))
