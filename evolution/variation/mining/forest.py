"""Where patterns occur in a set of trees."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.trees import Node, Tree, node_label

Indices = NDArray[np.int64]

_REMEMBERED_PATTERNS = 4096


class Pattern(NamedTuple):
    """An induced, ordered subtree: links and the order of siblings are kept, and siblings may be skipped."""

    label: str
    children: tuple["Pattern", ...] = ()

    @property
    def size(self) -> int:
        return 1 + sum(child.size for child in self.children)

    @property
    def terminals(self) -> list[str]:
        return [label for child in self.children for label in child.terminals] or [self.label]

    def __str__(self) -> str:
        return f"{self.label}[{', '.join(map(str, self.children))}]" if self.children else self.label

    def with_branch(self, address: Sequence[int], branch: "Pattern") -> "Pattern":
        """This pattern with `branch` inserted, so that the child positions in `address` lead to it."""
        position, *below = address
        before, after = self.children[:position], self.children[position:]
        if below:
            return Pattern(self.label, (*before, after[0].with_branch(below, branch), *after[1:]))
        return Pattern(self.label, (*before, branch, *after))


def label_of(node: Node) -> str:
    """What must agree for two nodes to match. A leaf's numbers need not: evolved ones hardly ever do."""
    if node.children or not node.args:
        return node_label(node)
    return node_label(
        Node(node.name, args=tuple(arg for arg in node.args if type(arg[1]) not in (int, float)))
    )


def pattern_of(node: Node) -> Pattern:
    return Pattern(label_of(node), tuple(map(pattern_of, node.children)))


class Forest:
    """Trees with their nodes indexed breadth first, so that the children of a node are one run of indices."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.tree_count = len(trees)
        self._nodes = [tree.root for tree in trees]
        for node in self._nodes:
            self._nodes += node.children
        arity = np.array([len(node.children) for node in self._nodes])
        self.children_stop: Indices = len(trees) + arity.cumsum()
        self.children_start: Indices = self.children_stop - arity
        self.parent: Indices = np.concatenate([np.full(len(trees), -1), np.arange(len(arity)).repeat(arity)])
        self.tree: Indices = self._tree_of_each_node()

        codes: dict[str, int] = {}
        self.label: Indices = np.array([codes.setdefault(label_of(n), len(codes)) for n in self._nodes])
        self.labels = list(codes)
        groups = np.split(self.label.argsort(kind="stable"), np.bincount(self.label).cumsum()[:-1])
        self._by_label = dict(zip(self.labels, groups, strict=True))
        self.leaf_labels = [label for label, nodes in self._by_label.items() if not arity[nodes[0]]]
        self.occurrences = lru_cache(_REMEMBERED_PATTERNS)(self._occurrences)
        """The nodes, in order, at which a pattern occurs."""

    def count(self, pattern: Pattern) -> int:
        """How many trees hold `pattern`."""
        return self.trees_among(self.occurrences(pattern))

    def trees_among(self, nodes: Indices) -> int:
        return int(np.count_nonzero(np.bincount(self.tree[nodes])))

    def tree_of(self, pattern: Pattern) -> Tree:
        """A pattern that occurs here, with the numbers that it has in the first tree that holds it."""
        roots = self.occurrences(pattern)
        heads = iter(self._embedding(pattern, roots[self.tree[roots].argmin()]))

        def built(part: Pattern) -> Node:
            head = self._nodes[next(heads)]
            return Node(head.name, tuple(map(built, part.children)), head.args)

        return Tree(built(pattern))

    def numbers_in_first_tree(self, pattern: Pattern) -> tuple[int, ...]:
        """The node numbers of one occurrence in the first tree, if it has any."""
        roots = self.occurrences(pattern)
        roots = roots[self.tree[roots] == 0]
        return tuple(map(self._number, self._embedding(pattern, roots[0]))) if len(roots) else ()

    def _occurrences(self, pattern: Pattern) -> Indices:
        roots = self._by_label.get(pattern.label, self.parent[:0])
        free, stop = self.children_start[roots], self.children_stop[roots]
        # Taking the earliest match for each child in turn leaves the most room for the rest.
        for child in pattern.children:
            matches = self.occurrences(child)
            if not len(matches):
                return matches
            earliest = matches.take(matches.searchsorted(free), mode="clip")
            fits = (free <= earliest) & (earliest < stop)
            roots, free, stop = roots[fits], earliest[fits] + 1, stop[fits]
        return roots

    def _embedding(self, pattern: Pattern, root: int) -> list[int]:
        nodes, free = [root], self.children_start[root]
        for child in pattern.children:
            matches = self.occurrences(child)
            earliest = matches[matches.searchsorted(free)]
            nodes += self._embedding(child, earliest)
            free = earliest + 1
        return nodes

    def _number(self, node: int) -> int:
        parent = self.parent[node]
        if parent < 0:
            return 0
        elders = self._nodes[self.children_start[parent] : node]
        return self._number(parent) + 1 + sum(elder.size for elder in elders)

    def _tree_of_each_node(self) -> Indices:
        tree = np.arange(len(self._nodes))
        level_start = self.tree_count
        while level_start < len(tree):
            level = slice(level_start, self.children_stop[level_start - 1])
            tree[level] = tree[self.parent[level]]
            level_start = level.stop
        return tree
