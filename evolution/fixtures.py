"""Which games a run plays: against whom, on which maps and from which sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evolution.draws import Draws, unseen_seeds
from simulation.evaluation import Job
from simulation.game import Game, Opponent, Outcomes, Scenarios
from simulation.trees import Program, Tree


@dataclass(frozen=True)
class Fixtures:
    """The opponents share the games evenly. Each list of Scenarios has one entry an opponent."""

    game: Game
    opponents: tuple[Opponent, ...]
    names: tuple[str, ...] = ()
    """The opponents', to show."""
    on_unseen_maps: bool = False
    """Whether the game has only maps that were kept out of training."""

    def training(self, draws: Draws, games: int, sides: int = 2) -> list[Scenarios]:
        """Each generation takes up the maps and sides where the last left off, so that all get played."""
        sides = sides if 2 in self.game.sides else 1
        shared = self._shared(draws.training_seeds(games))
        for scenarios in shared:
            turns = draws.generation * len(scenarios) + np.arange(len(scenarios))
            scenarios.games["side"] = 1 + turns % sides
            scenarios.games["map"] = turns // sides % self.game.map_choices()
        return shared

    def unseen(self, seed: int) -> list[Scenarios]:
        return self._shared(unseen_seeds(seed, max(self.game.held_out_games, len(self.opponents))))

    def jobs(self, trees: Sequence[Tree | Program], scenarios: Sequence[Scenarios]) -> list[Job]:
        return [Job(tree, each) for tree in trees for each in scenarios]

    def by_tree(self, outcomes: Sequence[Outcomes]) -> list[Outcomes]:
        """From the outcomes of `jobs`, each tree's games against all the opponents."""
        count = len(self.opponents)
        return [np.concatenate(outcomes[start : start + count]) for start in range(0, len(outcomes), count)]

    def _shared(self, seeds: np.ndarray) -> list[Scenarios]:
        shares = np.array_split(seeds, len(self.opponents))
        return [self.game.scenarios(*each) for each in zip(shares, self.opponents, strict=True)]
