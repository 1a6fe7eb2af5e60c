"""The best trees of some runs, played on the same seeds, which no run trains on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bt_studio.core.kernels import warm_up
from bt_studio.history.comparing import Side, obstacles
from evolution.held_out import Scored, score_trees, shared_weights
from evolution.intervals import mean_interval
from evolution.results import Coverage
from simulation.evaluation import Evaluator, Summary
from simulation.trees import Tree

USUAL_GAMES = 100
_SEED = 0


class Gap(NamedTuple):
    """A run's score less the reference's, game by game."""

    mean: float
    low: float
    high: float


class Distribution(NamedTuple):
    run: int
    summary: Summary
    scores: NDArray[np.float64]
    coverage: Coverage
    gap: Gap | None


def distributions(sides: Sequence[Side], games: int) -> list[Distribution]:
    """For each run that has a tree. Each plays under its own rules, against its own opponents."""
    played = {side: _played(side, side.tree, games) for side in sides if side.tree}
    reference = sides[0] if sides else None

    def gap(side: Side) -> Gap | None:
        if reference not in played or side is reference or any(obstacles(side, reference)):
            return None
        gaps = played[side].outcomes["score"] - played[reference].outcomes["score"]
        weights = shared_weights(played[side], played[reference])
        interval = mean_interval(gaps, weights)
        return Gap(float(np.average(gaps, weights=weights)), *interval) if interval else None

    return [
        Distribution(side.run.pk, each.summary(), each.counted()["score"], each.coverage(), gap(side))
        for side, each in played.items()
    ]


def _played(side: Side, tree: Tree, games: int) -> Scored:
    warm_up(side.run.game)
    game = side.spec.load_test_game()
    # In one order, so that two mixes of the same opponents give each the same seeds.
    rivals = sorted(side.spec.rivals, key=lambda each: each.tree or each.name)
    fixtures = side.spec.model_copy(update={"rivals": rivals}).fixtures(game)
    scenarios = [each[: games // len(rivals)] for each in fixtures.unseen(_SEED)]
    return score_trees(fixtures, [tree], scenarios, Evaluator(game))[0]
