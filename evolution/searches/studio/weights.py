"""The weighted sums of a tree as a point that CMA-ES can move."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from evolution.searches.studio.race import Floats
from evolution.variation.complexity import constants
from evolution.variation.linear import DIGITS, Sum
from evolution.variation.points import with_leaves
from evolution.variation.writer import Writer
from simulation.trees import Node, Tree

MAX_CONSTANTS = 40
MOST_TERMS = 10


class _Place(NamedTuple):
    total: Sum
    spread: float
    keys: Sequence[str]


class Weights:
    """Each sum has an axis for its constant and one for each key, in units of how much that key varies."""

    def __init__(self, tree: Tree, writer: Writer, keys: Sequence[Sequence[str]]) -> None:
        """`keys` has, for each sum in the order written, those whose weights are free."""
        self.tree, self.writer, self.keys = tree, writer, keys
        self._places = [
            _Place(total, writer.spread(node, total), names)
            for (node, total), names in zip(sums_of(tree, writer), keys, strict=True)
        ]
        self.steps = np.zeros(sum(1 + len(names) for names in keys))

    @classmethod
    def of(cls, tree: Tree, writer: Writer) -> Self:
        """With the keys that the tree has, and as many others as the cap on constants allows."""
        sums = sums_of(tree, writer)
        keys = [list(total.weights) for _, total in sums]
        others = with_leaves(tree, lambda node: node if writer.sum_in(node) is None else Node("succeed"))
        room = (
            MAX_CONSTANTS
            - constants(others)
            - sum(len(total.weights) + (node.name == "set") for node, total in sums)
        )
        absent = [(own, key) for own in keys for key in writer.states.quantities if key not in own]
        for own, key in writer.random.sample(absent, len(absent)):
            if room > 0 and len(own) < MOST_TERMS:
                own.append(key)
                room -= 1
        is_threshold = [
            node.name == "test" and len(own) == 1 for (node, _), own in zip(sums, keys, strict=True)
        ]
        return cls(
            tree, writer, [[] if alone else own for own, alone in zip(keys, is_threshold, strict=True)]
        )

    def at(self, point: Floats, digits: int = DIGITS, least_effect: float = 0) -> Tree:
        """The tree with its sums moved by `point`, and without terms below `least_effect` of their sum."""
        states, offsets, places = self.writer.states, iter(point.tolist()), iter(self._places)

        def moved(node: Node) -> Node:
            if self.writer.sum_in(node) is None:
                return node
            total, spread, keys = next(places)
            constant = spread * next(offsets)
            weights = {key: spread * next(offsets) / states.scales[key] for key in keys}
            step = Sum(weights, constant - sum(weights[key] * states.centres[key] for key in keys))
            total = total.plus(step)
            least = least_effect * total.spread(states)
            for key in [key for key, effect in total.effects(states).items() if effect < least]:
                total = total.without(key, states)
            return self.writer.with_sum(node, total, digits)

        return with_leaves(self.tree, moved)


def sums_of(tree: Tree, writer: Writer) -> list[tuple[Node, Sum]]:
    return [(node, total) for node in tree.root.walk() if (total := writer.sum_in(node)) is not None]
