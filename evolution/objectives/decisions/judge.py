"""How well a tree fits the decisions that it learns from."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from evolution.objectives.decisions.evidence import Evidence
from simulation.game import Game
from simulation.observing import Intents
from simulation.trees import Tree
from simulation.trees.compiler import compile_checked

_TREES_KEPT = 5_000


def fitness_of(counts: Sequence[float], node_cost: float) -> float:
    """The agreement, with nodes and slips as further mistakes: a tree that stalls cannot play."""
    decisions, agreed, slips = counts
    return agreed / max(decisions + slips + node_cost, 1)


class Judge:
    def __init__(self, game: Game, evidence: Evidence, parsimony: float) -> None:
        """`parsimony` is the number of mistakes that a node counts as."""
        self.game, self.evidence, self.parsimony = game, evidence, parsimony
        self.intents = lru_cache(_TREES_KEPT)(self._intents)
        self.fitness = lru_cache(_TREES_KEPT)(self._fitness)

    def agreement(self, tree: Tree) -> float:
        decisions, agreed, _ = self.evidence.tally(self.intents(tree))
        return agreed / max(decisions, 1)

    def worth(self, tree: Tree) -> NDArray[np.float64]:
        """What each intent adds in each situation. A tree whose sum is above this one's agrees more."""
        decisions, agreed, slips = np.moveaxis(self.evidence.counts, 2, 0)
        return np.asarray(agreed - self.fitness(tree) * (decisions + slips))

    def _intents(self, tree: Tree) -> Intents:
        return self.evidence.intents(compile_checked(tree, self.game.vocabulary))

    def _fitness(self, tree: Tree) -> float:
        return fitness_of(self.evidence.tally(self.intents(tree)), self.parsimony * tree.size)
