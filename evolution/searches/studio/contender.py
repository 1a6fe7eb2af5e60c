"""A tree with the scores of every game that it has played."""

from dataclasses import dataclass, replace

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
    """What the objective made of each game, less the luck of its seed."""

    @property
    def score(self) -> float:
        return self.total_score / self.games

    @property
    def mean(self) -> float:
        return self.total_merit / self.games

    def with_record_of(self, other: "Contender", share: float = 1) -> "Contender":
        """As if it had played this share of the other's games, as well as that did."""
        games = round(share * other.games)
        return replace(self, games=games, total_score=games * other.score, total_merit=games * other.mean)
