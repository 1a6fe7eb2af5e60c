"""Playing well against fixed opponents."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.held_out import score_trees, shared_weights
from evolution.objective import JudgedGames, Measure, Objective, Played, Task
from evolution.results import Gain, Gains
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.game import Outcomes
from simulation.schema import Json, Schema
from simulation.trees import Tree


class Scoring(Task):
    objective: Literal["score"] = "score"


class ScoreSettings(Schema):
    goal: Literal["score", "wins"] = Field(
        default="score",
        title="Goal",
        description="What to maximise: the mean score, or the share of games won, with a draw as half.",
    )


class Score(Objective[Scoring]):
    Task = Scoring
    Settings = ScoreSettings
    purpose = "playing for score or wins"
    idle_settings = ("tree_rules",)
    settings: ScoreSettings

    def __init__(self, fixtures: Fixtures, task: Scoring, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        if self.settings.goal == "wins" and not self.game.has_winner:
            raise InputError(f"{self.game.title} has no winner; maximise the score", field="goal")

    @property
    def fitness_is_score(self) -> bool:
        return self.settings.goal == "score" and self.game.fitness_is_score

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        return list(map(JudgedGames, self.fixtures.training(draws, games, sides)))

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is a point, or a tenth of a percent of wins."""
        games = np.concatenate(played)
        fitness = self._fitness(games) - node_cost / (1_000 if self.settings.goal == "wins" else 1)
        return Measure(fitness, float(games["score"].mean()), fitness)

    def each_game(self, played: Played) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        games = np.concatenate(played)
        if self.fitness_is_score:
            return games["score"], games["score"]
        return games["score"], np.array([self._fitness(game) for game in games.reshape(-1, 1)])

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains | None:
        if start is None:
            return None
        scored = score_trees(self.fixtures, [tree, start], self.fixtures.unseen(seed), evaluator)
        tuned, untuned = (self._fitness(each.outcomes.repeat(shared_weights(*scored))) for each in scored)
        held_out = Gain(tuned=tuned, untuned=untuned)
        return Gains(goal=self.settings.goal, training=None, held_out=held_out, sources=[])

    def _fitness(self, games: Outcomes) -> float:
        return (
            float(games["win"].mean() + 1) / 2 if self.settings.goal == "wins" else self.game.fitness(games)
        )
