"""A tree with the scores of every game that it has played."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from simulation.trees import Tree


@dataclass(frozen=True)
class Contender:
    tree: Tree
    parents: tuple[int, ...]
    origin: str
    age: int = 0
    games: int = 0
    total: float = 0
    """Of its scores."""

    @property
    def mean(self) -> float:
        return self.total / self.games

    def after(self, scores: NDArray[np.float64]) -> "Contender":
        return replace(self, games=self.games + len(scores), total=self.total + float(scores.sum()))

    def bound(self, spread: float, errors: float) -> float:
        """Its mean plus so many standard errors, where one game's standard deviation is `spread`."""
        return self.mean + errors * spread / sqrt(self.games)
