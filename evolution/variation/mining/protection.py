"""Whether nodes of a tree lie inside a frequent pattern, decided exactly without listing the patterns.

Any part of a frequent pattern is as frequent, so it is enough to look for a smallest pattern that holds the
nodes. At the paper's bounds that has two terminals, or is a block with its parent.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from evolution.variation.mining.forest import Forest, Pattern, label_of
from evolution.variation.mining.settings import MiningSettings
from simulation.trees import Tree

Occurrence = frozenset[int]
"""The numbers of some connected nodes."""


class Protection:
    """For one tree, which need not be among the mined ones."""

    def __init__(self, tree: Tree, forest: Forest, settings: MiningSettings) -> None:
        self._forest = forest
        self._settings = settings
        self._least_count = settings.least_count(forest.tree_count)
        self._nodes = list(tree.walk())
        self._parent = [-1] * tree.size
        for number, node in enumerate(self._nodes):
            child_number = number + 1
            for child in node.children:
                self._parent[child_number] = number
                child_number += child.size
        self._known_inside: set[int] = set()
        self.holds = cache(self._holds)
        """Whether one occurrence of a frequent pattern holds all of some siblings, below its root."""

    def _holds(self, siblings: Sequence[int]) -> bool:
        if len(siblings) == 1 and siblings[0] in self._known_inside:
            return True
        top = self._parent[siblings[0]]
        core = frozenset((top, *siblings))
        # A control node cannot be a terminal, so it needs a branch down to a leaf.
        return any(self._completes(each) for _, each in self._grown(core, self._leaves_under(siblings[0])))

    def _completes(self, occurrence: Occurrence) -> bool:
        """Whether a frequent occurrence can grow to the lower bounds, under its root or a higher one."""
        while not self._fills(occurrence, self._leaves_under(top := min(occurrence), outside=occurrence)):
            occurrence |= {self._parent[top]}
            if top == 0 or not self._is_frequent(occurrence):
                return False
        return True

    def _fills(self, occurrence: Occurrence, leaves: Iterable[int]) -> bool:
        """Whether branches to some of `leaves` can bring a frequent occurrence to the lower bounds."""
        if self._is_enough(occurrence):
            return True
        viable = []
        for leaf, grown in self._grown(occurrence, leaves):
            if self._is_enough(grown):
                self._known_inside |= grown - {min(grown)}
                return True
            viable.append((leaf, grown))
        tried = set()
        for position, (leaf, grown) in enumerate(viable, start=1):
            # Of like siblings that give one pattern, the first leaves the most to choose from.
            if (key := (self._parent[leaf], self._pattern(grown))) not in tried:
                tried.add(key)
                if self._fills(grown, [later for later, _ in viable[position:]]):
                    return True
        return False

    def _grown(self, occurrence: Occurrence, leaves: Iterable[int]) -> Iterator[tuple[int, Occurrence]]:
        """Each leaf whose branch keeps `occurrence` frequent, with the result."""
        for leaf in leaves:
            branch, node = [], leaf
            while node not in occurrence:
                branch.append(node)
                node = self._parent[node]
            if self._is_frequent(grown := occurrence.union(branch)):
                yield leaf, grown

    def _leaves_under(self, top: int, outside: Occurrence = frozenset()) -> Iterator[int]:
        numbers = range(top, top + self._nodes[top].size)
        return (number for number in numbers if not self._nodes[number].children and number not in outside)

    def _is_enough(self, occurrence: Occurrence) -> bool:
        terminals = sum(not self._nodes[number].children for number in occurrence)
        return self._settings.admits(len(occurrence), terminals)

    def _is_frequent(self, occurrence: Occurrence) -> bool:
        return (
            len(occurrence) <= self._settings.max_pattern_nodes
            and self._forest.count(self._pattern(occurrence)) >= self._least_count
        )

    def _pattern(self, occurrence: Occurrence) -> Pattern:
        children: dict[int, tuple[Pattern, ...]] = {}
        for number in sorted(occurrence, reverse=True):
            pattern = Pattern(label_of(self._nodes[number]), children.get(number, ()))
            parent = self._parent[number]
            children[parent] = (pattern, *children.get(parent, ()))
        return pattern
