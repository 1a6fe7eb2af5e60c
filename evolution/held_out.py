"""Testing a run's tree on seeds that no search trains on, with a repeated game counted once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evolution.draws import unseen_seeds
from evolution.fixtures import Fixtures
from evolution.map_split import maps_text
from evolution.repeats import Count, Played, count_games, seed_matters
from evolution.results import Coverage
from simulation.evaluation import Evaluator, Judge, Summary, summarise
from simulation.game import Outcomes, Scenarios
from simulation.trees import Program, Tree

_GAMES_A_PLAYER = 100


@dataclass(frozen=True)
class Scored:
    """One tree's games. `series` and `parts` have an entry for each opponent."""

    fixtures: Fixtures
    tree: Tree
    series: Sequence[Scenarios]
    parts: Sequence[Outcomes]

    @property
    def program(self) -> Program:
        return self.fixtures.game.compiled(self.tree)

    @cached_property
    def outcomes(self) -> Outcomes:
        return np.concatenate(self.parts)

    @cached_property
    def count(self) -> Count:
        return count_games(self.fixtures.game, self.series, Played(self.program, self.outcomes))

    def counted(self) -> Outcomes:
        return self.outcomes.repeat(self.count.weights)

    def summary(self) -> Summary:
        return summarise(self.fixtures.game, self.counted())

    def by_opponent(self) -> list["Scored"]:
        pairs = zip(self.series, self.parts, strict=True)
        return [Scored(self.fixtures, self.tree, [games], [part]) for games, part in pairs]

    def coverage(self) -> Coverage:
        """On the training maps, a game is new only if its seed makes it so."""
        count = self.count
        unseen = self.fixtures.on_unseen_maps or (
            not count.repeats and all(map(self._has_chance, self.series))
        )
        return Coverage(distinct=count.distinct, repeats=count.repeats, unseen=unseen, maps=self._maps())

    def _has_chance(self, scenarios: Scenarios) -> bool:
        """Given no repeats. They would have shown, unless a map and side was played only once."""
        _, plays = np.unique(scenarios.games[["map", "side"]], return_counts=True)
        return bool(plays.min() > 1) or seed_matters(self.fixtures.game, self.program, scenarios)

    def _maps(self) -> str:
        game = self.fixtures.game
        if not self.fixtures.on_unseen_maps:
            return "the training maps" if game.takes_maps else ""
        starts = np.unique(np.concatenate([each.games["map"] for each in self.series])).tolist()
        played = [each for start in starts for each in game.maps_played(start)]
        return f"{maps_text(played)}, kept out of training"


def score_trees(
    fixtures: Fixtures,
    trees: Sequence[Tree],
    series: Sequence[Scenarios],
    evaluator: Evaluator,
    judge: Judge | None = None,
) -> list[Scored]:
    parts = iter(evaluator.run([job._replace(judge=judge) for job in fixtures.jobs(trees, series)]))
    return [Scored(fixtures, tree, series, [next(parts) for _ in series]) for tree in trees]


def against_built_in(tested: Scored, seed: int, evaluator: Evaluator) -> list[tuple[str, Summary]]:
    """The tree against each built-in player, in the games of its test where those were against that one."""
    game = tested.fixtures.game
    found = {each.series[0].opponent: each for each in tested.by_opponent()}
    others = tuple(name for name in game.opponents if name not in found)
    seeds = unseen_seeds(seed, min(_GAMES_A_PLAYER, max(game.held_out_games // len(game.opponents), 2)))
    if others:
        series = [game.scenarios(seeds, name) for name in others]
        (scored,) = score_trees(tested.fixtures, [tested.tree], series, evaluator)
        found |= zip(others, scored.by_opponent(), strict=True)
    return [(name, found[name].summary()) for name in game.opponents]


def shared_weights(*scored: Scored) -> NDArray[np.int64]:
    """For comparing trees on the same games, where one may use chance and another not."""
    return max((each.count for each in scored), key=lambda count: count.distinct).weights
