"""The few maximal patterns that a person can learn from.

A converged population holds millions of frequent patterns, so these are not picked from a list. Each is
grown from a leaf that the earlier ones leave uncovered, until nothing can be added.
"""

from typing import NamedTuple

import numpy as np

from evolution.variation.mining.extensions import Branch, Extender, Extension
from evolution.variation.mining.forest import Forest, Indices, Pattern
from evolution.variation.mining.settings import MiningSettings
from simulation.trees import Tree

SHOWN = 12
_MOST_STEPS = 90  # No pattern is begun after this many steps of growth, which bounds a generation's time.
_NEAR_COPY_OVERLAP = 2 / 3
_NEARLY_BEST = 0.8


class Subtree(NamedTuple):
    tree: Tree
    """With the numbers of the first mined tree that holds it. Its Pattern is its identity."""
    support: float
    """The share of the mined trees that hold it."""
    nodes: tuple[int, ...]
    """The numbers of its nodes in the first mined tree, or none if that does not hold it."""


class Mined(NamedTuple):
    subtrees: tuple[Subtree, ...]
    cut: bool
    """Whether the list stopped at its limit, with more to find."""


def describe(forest: Forest, patterns: list[Pattern], *, cut: bool) -> Mined:
    """The patterns, ranked by support and then by size."""
    ranking = sorted(patterns, key=lambda each: (-forest.count(each), -each.size, each))
    subtrees = (
        Subtree(forest.tree_of(p), forest.count(p) / forest.tree_count, forest.numbers_in_first_tree(p))
        for p in ranking
    )
    return Mined(tuple(subtrees), cut)


def maximal_subtrees(forest: Forest, settings: MiningSettings) -> Mined:
    """Frequent patterns that are in no larger one, without near-copies that cover the same leaves."""
    grower = _Grower(forest, settings)
    shown = np.zeros(len(forest.parent), bool)
    patterns: list[Pattern] = []
    while (seed := grower.next_seed()) and len(patterns) < SHOWN and grower.steps < _MOST_STEPS:
        pattern = grower.grown(seed.pattern)
        leaves = grower.extender.leaves_of(pattern)
        grower.cover(seed, leaves)
        is_new = shown[leaves].mean() < _NEAR_COPY_OVERLAP
        if is_new and settings.admits(pattern.size, len(pattern.terminals)):
            patterns.append(pattern)
            shown[leaves] = True
    return describe(forest, patterns, cut=seed is not None)


class _Grower:
    def __init__(self, forest: Forest, settings: MiningSettings) -> None:
        self.forest = forest
        self.extender = Extender(forest, settings.least_count(forest.tree_count), settings.max_pattern_nodes)
        self.steps = 0
        self.covered = np.zeros(len(forest.parent), bool)
        self.seeds = {branch.pattern: branch for branch in self.extender.branches if branch.size == 2}

    def next_seed(self) -> Branch | None:
        """The parent and leaf that are uncovered in the most trees, if in enough to be frequent."""
        counts = {pattern: self._fresh_trees(seed) for pattern, seed in self.seeds.items()}
        self.seeds = {p: seed for p, seed in self.seeds.items() if counts[p] >= self.extender.least_count}
        return max(self.seeds.values(), key=lambda seed: counts[seed.pattern], default=None)

    def grown(self, pattern: Pattern) -> Pattern:
        """Grow `pattern` until it is maximal: downward while it can, so that it is a whole behaviour."""
        while True:
            self.steps += 1
            if extensions := self.extender.downward(pattern, self.covered):
                best = _most_telling(extensions)
                pattern = pattern.with_branch(best.address, best.branch)
            elif taller := self.extender.upward(pattern):
                pattern = taller
            else:
                return pattern

    def cover(self, seed: Branch, leaves: Indices) -> None:
        before = self._fresh_trees(seed)
        self.covered[leaves] = True
        if self._fresh_trees(seed) == before:  # It would only grow the same way again.
            del self.seeds[seed.pattern]

    def _fresh_trees(self, seed: Branch) -> int:
        return self.forest.trees_among(seed.leaves[~self.covered[seed.leaves]])


def _most_telling(extensions: list[Extension]) -> Extension:
    """Of those that cover about the most new ground, the deepest, which finishes a branch already begun."""
    enough = _NEARLY_BEST * max(each.fresh_trees for each in extensions)
    return max(extensions, key=lambda e: (e.fresh_trees >= enough, len(e.address), e.fresh_trees, e.trees))
