"""FREQT: every frequent pattern, each reached once by rightmost expansion."""

from collections.abc import Iterator
from itertools import islice

from evolution.variation.mining.forest import Forest, Pattern
from evolution.variation.mining.maximal import Mined, describe
from evolution.variation.mining.settings import MiningSettings

MOST_CANDIDATES = 20_000


def frequent_subtrees(forest: Forest, settings: MiningSettings) -> Mined:
    """All the frequent patterns, or those among the first MOST_CANDIDATES candidates."""
    least_count = settings.least_count(forest.tree_count)
    labels = [label for label in forest.labels if forest.count(Pattern(label)) >= least_count]
    leaf_labels = set(forest.leaf_labels)
    queue = [Pattern(label) for label in labels if label not in leaf_labels]
    candidates = (
        candidate
        for pattern in queue  # It grows as it is read, so small patterns come first.
        if pattern.size < settings.max_pattern_nodes
        for candidate in _rightmost_expansions(pattern, labels, leaf_labels)
    )
    for candidate in islice(candidates, MOST_CANDIDATES):
        if forest.count(candidate) >= least_count:
            queue.append(candidate)
    patterns = [
        pattern
        for pattern in queue
        if leaf_labels.issuperset(pattern.terminals) and settings.admits(pattern.size, len(pattern.terminals))
    ]
    return describe(forest, patterns, cut=next(candidates, None) is not None)


def _rightmost_expansions(pattern: Pattern, labels: list[str], leaf_labels: set[str]) -> Iterator[Pattern]:
    """`pattern` with one new last child anywhere on its rightmost path."""
    addresses: list[tuple[int, ...]] = []
    node, above = pattern, tuple[int, ...]()
    while node.children:
        addresses.append((*above, len(node.children)))
        node, above = node.children[-1], (*above, len(node.children) - 1)
    if (
        node.label not in leaf_labels
    ):  # Expanding elsewhere would leave this control node a terminal for good.
        addresses = [(*above, 0)]
    return (pattern.with_branch(address, Pattern(label)) for address in addresses for label in labels)
