"""Beating one tree, to show how it can be beaten."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from evolution.fixtures import Fixtures
from evolution.objective import Task
from evolution.objectives.stages import Merit, Values, shares_won
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.game import Outcomes
from simulation.schema import Json, Schema
from simulation.trees import Tree


class Countering(Task):
    objective: Literal["weakness"] = "weakness"
    of: str
    """A name to show."""

    def title(self, who: str) -> str:
        return f"the weakness of {self.of}"


class Counter(Schema):
    """How the counter-bot did in unseen games, and how one that it won began."""

    games: int
    wins: int
    won: dict[str, int | str] | None
    """A seed, a map's name and its side."""


class Weakness(Merit[Countering]):
    Task = Countering
    Report = Counter
    purpose = "finding a weakness"

    def __init__(self, fixtures: Fixtures, task: Countering, settings: Mapping[str, Json]) -> None:
        if not fixtures.game.is_duel:
            raise InputError(f"no tree can play against another in {fixtures.game.title}", field="game")
        super().__init__(fixtures, task, settings)

    def merits(self, games: Outcomes) -> Values:
        return winning(games, self.usual_games)

    def report(self, tree: Tree, seed: int, evaluator: Evaluator) -> Counter:
        (scored,) = self.scored([tree], self.fixtures.unseen(seed), evaluator)
        starts = np.concatenate([each.games for each in scored.series])[scored.outcomes["win"] > 0]
        won = [
            {"seed": game_seed, "map": self.game.maps[map_index].name, "side": side}
            for game_seed, map_index, side in starts[:1].tolist()
        ]
        summary = scored.summary()
        return Counter(games=summary.games, wins=summary.wins or 0, won=next(iter(won), None))


def winning(games: Outcomes, usual: Outcomes) -> Values:
    """Wins count most. The score, and how long a lost game lasts, show the way where wins do not."""
    margins = np.tanh(games["score"] / (np.abs(usual["score"]).max() or 1))
    lasting = np.tanh(games["ticks"] / max(usual["ticks"].max(), 1))
    return np.asarray(
        0.5 * shares_won(games) + 0.25 * margins + 0.25 * np.where(games["win"] < 0, lasting, 1)
    )
