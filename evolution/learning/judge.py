"""How well a tree fits the decisions that it learns from."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from evolution.learning.task import Evidence
from simulation.errors import InputError
from simulation.game import Game
from simulation.observing import Intents, Observer
from simulation.schema import Json
from simulation.trees import Tree
from simulation.trees.compiler import compile_checked

_TREES_KEPT = 5_000


def observer_of(game: Game, seen: Json = None) -> Observer:
    if game.Observer is None:
        raise InputError(f"a tree cannot be learnt from observation in {game.title}", field="method")
    observer = game.Observer(game.settings)
    if seen is not None:
        observer.recall(seen)
    return observer


class Judge:
    def __init__(self, game: Game, evidence: Evidence, parsimony: float, seen: Json = None) -> None:
        """`parsimony` is the number of mistakes that a node counts as."""
        self.game, self.evidence, self.parsimony = game, evidence, parsimony
        self.observer = observer_of(game, seen)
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
        return self.observer.intents(compile_checked(tree, self.game.vocabulary))

    def _fitness(self, tree: Tree) -> float:
        """The agreement, with nodes and slips as further mistakes: a tree that stalls cannot play."""
        decisions, agreed, slips = self.evidence.tally(self.intents(tree))
        return agreed / max(decisions + slips + self.parsimony * tree.size, 1)
