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
    total_score: float = 0
    total_merit: float = 0
    """What the game's fitness made of each game."""

    @property
    def score(self) -> float:
        return self.total_score / self.games

    @property
    def mean(self) -> float:
        return self.total_merit / self.games

    def after(self, scores: NDArray[np.float64], merits: NDArray[np.float64]) -> "Contender":
        return replace(
            self,
            games=self.games + len(scores),
            total_score=self.total_score + float(scores.sum()),
            total_merit=self.total_merit + float(merits.sum()),
        )

    def bound(self, spread: float, errors: float) -> float:
        """Its mean plus so many standard errors, where one game's standard deviation is `spread`."""
        return self.mean + errors * spread / sqrt(self.games)
