"""The best trees of some runs, played on the same unseen seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bt_studio.history.comparing import Side, obstacles
from bt_studio.kernels import warm_up
from evolution.intervals import mean_interval
from simulation.evaluation import Evaluator, Summary, summarise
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
    gap: Gap | None


def distributions(sides: Sequence[Side], games: int) -> list[Distribution]:
    """For each run that has a tree. Each plays under its own rules, against its own opponents."""
    played = {side: _played(side, side.tree, games) for side in sides if side.tree}
    reference = sides[0] if sides else None

    def gap(side: Side) -> Gap | None:
        if reference not in played or side is reference or any(obstacles(side, reference)):
            return None
        gaps = played[side].scores - played[reference].scores
        interval = mean_interval(gaps)
        return Gap(float(gaps.mean()), *interval) if interval else None

    return [each._replace(gap=gap(side)) for side, each in played.items()]


def _played(side: Side, tree: Tree, games: int) -> Distribution:
    warm_up(side.run.game)
    game = side.spec.load_test_game()
    # In one order, so that two mixes of the same opponents give each the same seeds.
    rivals = sorted(side.spec.rivals, key=lambda each: each.tree or each.name)
    fixtures = side.spec.model_copy(update={"rivals": rivals}).fixtures(game)
    scenarios = [each[: games // len(rivals)] for each in fixtures.unseen(_SEED)]
    [outcomes] = fixtures.by_tree(Evaluator(game).run(fixtures.jobs([tree], scenarios)))
    return Distribution(side.run.pk, summarise(game, outcomes), outcomes["score"], None)
