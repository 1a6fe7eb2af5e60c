"""All the ways in which a frequent pattern can grow by one branch and stay frequent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evolution.variation.mining.forest import Forest, Indices, Pattern

Mask = NDArray[np.bool_]


class Branch(NamedTuple):
    """A chain of nodes down to a leaf, with the two ends of each of its occurrences."""

    pattern: Pattern
    size: int
    tops: Indices
    leaves: Indices


class Gap(NamedTuple):
    """A place in a pattern for one more child, and the runs of forest nodes that could fill it."""

    address: tuple[int, ...]
    starts: Indices
    stops: Indices


class Extension(NamedTuple):
    address: tuple[int, ...]
    branch: Pattern
    trees: int
    """How many trees hold the grown pattern."""
    fresh_trees: int
    """In how many of them the new leaf is one that is not yet covered."""


class Extender:
    def __init__(self, forest: Forest, least_count: int, max_nodes: int) -> None:
        self.forest = forest
        self.least_count = least_count
        self.max_nodes = max_nodes
        self.branches: list[Branch] = []
        """Every frequent one."""
        for label in forest.leaf_labels:
            leaves = forest.occurrences(Pattern(label))
            self._climb(Branch(Pattern(label), 1, leaves, leaves))

        # A row for each occurrence of a branch, in the order of their top nodes.
        none = [forest.parent[:0]]
        tops = np.concatenate(none + [branch.tops for branch in self.branches])
        order = tops.argsort(kind="stable")
        self._first_row = tops[order].searchsorted(np.arange(len(forest.parent) + 1))
        self._leaf = np.concatenate(none + [branch.leaves for branch in self.branches])[order]
        lengths = np.array([len(branch.tops) for branch in self.branches], np.int64)
        self._branch = np.arange(len(lengths)).repeat(lengths)[order]
        self._size = np.array([branch.size for branch in self.branches], np.int64)[self._branch]

    def downward(self, pattern: Pattern, covered: Mask) -> list[Extension]:
        """Each frequent way to hang one more branch anywhere in `pattern`."""
        room = self.max_nodes - pattern.size
        if not room:
            return []
        gaps = list(self._gaps(pattern, self.forest.occurrences(pattern), ()))
        starts = self._first_row[np.concatenate([gap.starts for gap in gaps])]
        stops = self._first_row[np.concatenate([gap.stops for gap in gaps])]
        rows = _runs(starts, stops)
        gap_of_row = np.arange(len(gaps)).repeat([len(gap.starts) for gap in gaps]).repeat(stops - starts)
        fits = self._size[rows] <= room
        rows = rows[fits]
        options = gap_of_row[fits] * len(self.branches) + self._branch[rows]
        trees, fresh_trees = self._count_trees(options, self._leaf[rows], covered)
        extensions = []
        for option in np.flatnonzero(trees >= self.least_count).tolist():
            gap, branch = divmod(option, len(self.branches))
            counts = int(trees[option]), int(fresh_trees[option])
            extensions.append(Extension(gaps[gap].address, self.branches[branch].pattern, *counts))
        return extensions

    def upward(self, pattern: Pattern) -> Pattern | None:
        """`pattern` under its commonest parent, if that is frequent."""
        if pattern.size == self.max_nodes:
            return None
        parents = self.forest.parent[self.forest.occurrences(pattern)]
        taller = (Pattern(label, (pattern,)) for label, _ in self._by_label(parents))
        best = max(taller, key=self.forest.count, default=None)
        return best if best and self.forest.count(best) >= self.least_count else None

    def leaves_of(self, pattern: Pattern) -> Indices:
        """The forest's leaves that are in any occurrence of `pattern`."""
        return np.concatenate(list(self._leaves(pattern, self.forest.occurrences(pattern))))

    def _climb(self, branch: Branch) -> None:
        if branch.size > self.max_nodes or self.forest.trees_among(branch.tops) < self.least_count:
            return
        self.branches.append(branch)
        parents = self.forest.parent[branch.tops]
        for label, chosen in self._by_label(parents):
            taller = Pattern(label, (branch.pattern,))
            self._climb(Branch(taller, branch.size + 1, parents[chosen], branch.leaves[chosen]))

    def _by_label(self, parents: Indices) -> Iterator[tuple[str, Mask]]:
        codes = np.where(parents >= 0, self.forest.label[parents], -1)
        for code in sorted(set(codes.tolist()) - {-1}):
            yield self.forest.labels[code], codes == code

    def _count_trees(self, options: Indices, leaves: Indices, covered: Mask) -> tuple[Indices, Indices]:
        """For each option, the trees that offer it, and those that offer it with an uncovered leaf."""
        keys = np.sort((options * self.forest.tree_count + self.forest.tree[leaves]) * 2 + covered[leaves])
        is_first = np.ones(len(keys), bool)
        is_first[1:] = keys[1:] >> 1 != keys[:-1] >> 1
        keys = keys[is_first]
        options = (keys >> 1) // self.forest.tree_count
        trees = np.bincount(options)
        return trees, np.bincount(options[keys & 1 == 0], minlength=len(trees))

    def _gaps(self, pattern: Pattern, roots: Indices, address: tuple[int, ...]) -> Iterator[Gap]:
        starts, stops = self._bounds(pattern, roots)
        for position, bounds in enumerate(zip(starts, stops, strict=True)):
            yield Gap((*address, position), *bounds)
        for position, child in enumerate(pattern.children):
            if child.children:
                places = self._between(child, starts[position], stops[position + 1])
                yield from self._gaps(child, places, (*address, position))

    def _leaves(self, pattern: Pattern, roots: Indices) -> Iterator[Indices]:
        if not pattern.children:
            yield roots
            return
        starts, stops = self._bounds(pattern, roots)
        for position, child in enumerate(pattern.children):
            yield from self._leaves(child, self._between(child, starts[position], stops[position + 1]))

    def _bounds(self, pattern: Pattern, roots: Indices) -> tuple[list[Indices], list[Indices]]:
        """Each gap at its widest: the children before it matched early, and those after it late."""
        starts, stops = [self.forest.children_start[roots]], [self.forest.children_stop[roots]]
        matches = [self.forest.occurrences(child) for child in pattern.children]
        for early, late in zip(matches, reversed(matches), strict=True):
            starts.append(early[early.searchsorted(starts[-1])] + 1)
            stops.append(late[late.searchsorted(stops[-1]) - 1])
        return starts, stops[::-1]

    def _between(self, pattern: Pattern, starts: Indices, stops: Indices) -> Indices:
        matches = self.forest.occurrences(pattern)
        return matches[_runs(matches.searchsorted(starts), matches.searchsorted(stops))]


def _runs(starts: Indices, stops: Indices) -> Indices:
    """Every `range(start, stop)`, end to end."""
    lengths = stops - starts
    offsets: Indices = (stops - lengths.cumsum()).repeat(lengths)
    return offsets + np.arange(len(offsets))
