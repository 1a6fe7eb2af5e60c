"""Improving a tree by the best small edit, for as long as there is one.

Breeding finds a player's main habits quickly, but seldom the rare ones, such as what they do with a ghost at
their heels. Those few decisions settle the score.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from evolution.ebt.points import Point, replaced
from evolution.learning.judge import Judge, observer_of
from simulation.game import Game
from simulation.observing import Intents
from simulation.trees import Node, Tree, compile_tree
from simulation.trees.language import SELECTOR, SEQUENCE

_MOST_CONDITIONS = 2
_RULES_TRIED = 3
_CONTROLS = (SELECTOR.name, SEQUENCE.name)


class Refiner:
    def __init__(self, judge: Judge, allows: Callable[[Tree], bool]) -> None:
        self._judge, self._allows = judge, allows
        self._rules, intents = _rules(judge.game)
        self._rule_intents = intents[:, judge.evidence.situations]
        self._fires = (self._rule_intents != judge.observer.idle).astype(np.float64)
        self._rule_sizes = np.array([rule.size for rule in self._rules])

    def refined(self, tree: Tree, most_edits: int) -> Tree:
        for _ in range(most_edits):
            better = self._best_of(tree, self._with_a_rule(tree)) or self._best_of(tree, self._trimmed(tree))
            if better is None:
                break
            tree = better
        return tree

    def _best_of(self, tree: Tree, edited: Iterator[Tree]) -> Tree | None:
        fitness = self._judge.fitness
        gains = [each for each in edited if each.root.children and fitness(each) > fitness(tree)]
        return next(filter(self._allows, sorted(gains, key=fitness, reverse=True)), None)

    def _with_a_rule(self, tree: Tree) -> Iterator[Tree]:
        """The most promising rules, put before a child of the top selector or in its place."""
        children = tree.root.children
        worth = self._judge.worth(tree)
        situations = np.arange(len(worth))
        fired = worth[situations, self._rule_intents] * self._fires
        costs = self._judge.parsimony * self._rule_sizes
        for position in range(len(children) + 1):
            before = children[:position]
            reached = self._intents(before) == self._judge.observer.idle
            for after in dict.fromkeys([children[position:], children[position + 1 :]]):
                without = worth[situations, self._intents(before + after)]
                gains = np.einsum("rs,s->r", fired - self._fires * without, reached) - costs
                for rule in np.argsort(-gains.round(6), kind="stable")[:_RULES_TRIED]:
                    yield _selector((*before, self._rules[rule], *after))

    def _trimmed(self, tree: Tree) -> Iterator[Tree]:
        """Without one node, or with one child of the top selector moved."""
        for number, node in list(enumerate(tree.root.walk()))[1:]:
            trimmed = replaced(tree, Point(number, (node,)), [])
            if all(each.children or each.name not in _CONTROLS for each in trimmed.walk()):
                yield trimmed
        for old, new in permutations(range(len(tree.root.children)), 2):
            children = list(tree.root.children)
            children.insert(new, children.pop(old))
            yield _selector(children)

    def _intents(self, children: Sequence[Node]) -> NDArray[np.uint8]:
        situations = self._judge.evidence.situations
        if not children:
            return np.full(len(situations), self._judge.observer.idle, np.uint8)
        return np.asarray(self._judge.intents(_selector(children))[situations])


def _selector(children: Sequence[Node]) -> Tree:
    return Tree(Node(SELECTOR.name, tuple(children)))


@lru_cache(maxsize=2)
def _rules(game: Game) -> tuple[list[Node], Intents]:
    """Every sequence of a few conditions and an action that plays in a way of its own, with its intents."""
    observer, vocabulary = observer_of(game), game.vocabulary
    distinct: dict[bytes, Node] = {}
    for count in range(_MOST_CONDITIONS + 1):
        for conditions in permutations(vocabulary.conditions, count):
            for action in vocabulary.actions:
                rule = Node(SEQUENCE.name, tuple(Node(kind.name) for kind in (*conditions, action)))
                distinct.setdefault(observer.intents(compile_tree(Tree(rule), vocabulary)).tobytes(), rule)
    return list(distinct.values()), np.array([np.frombuffer(each, np.uint8) for each in distinct])
