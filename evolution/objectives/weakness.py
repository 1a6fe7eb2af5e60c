"""Beating one tree, to show how it can be beaten."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from evolution.fixtures import Fixtures
from evolution.objective import Task
from evolution.objectives.stages import Merit, Values, shares_won
from simulation.errors import InputError
from simulation.game import Outcomes
from simulation.schema import Json

USUAL_GAMES = 10_000
_SCORE_COUNTS = 0.3


class Countering(Task):
    objective: Literal["weakness"] = "weakness"
    of: str
    """A name to show."""

    def title(self, who: str) -> str:
        return f"the weakness of {self.of}"


class Weakness(Merit[Countering]):
    Task = Countering
    purpose = "finding a weakness"

    def __init__(self, fixtures: Fixtures, task: Countering, settings: Mapping[str, Json]) -> None:
        if not fixtures.game.is_duel:
            raise InputError(f"no tree can play against another in {fixtures.game.title}", field="game")
        super().__init__(fixtures, task, settings)

    def merits(self, games: Outcomes) -> Values:
        return winning(games, self.score_scale)


def winning(games: Outcomes, score_scale: float) -> Values:
    """Wins count most. The score shows the way where every game is lost, or every game won."""
    margins = np.tanh(games["score"] / score_scale)
    return np.asarray((1 - _SCORE_COUNTS) * shares_won(games) + _SCORE_COUNTS * margins)
