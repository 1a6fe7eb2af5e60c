"""Playing well, or at a given strength, with the way of playing measured too."""

from collections.abc import Mapping
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, StringConstraints

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.objective import JudgedGames, Measure, Objective, Played, Task
from evolution.objectives.bot_map import MapTest
from evolution.objectives.traits import FIELD, TraitJudge, named_trait
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.schema import Json, Schema
from simulation.trees import Tree

SCORE, MERIT, STRENGTH, FIRST_TRAIT = range(4)
"""The columns of `Personality.figures`. A merit is what the game's fitness makes of one game."""

_Feature = Annotated[str, StringConstraints(max_length=200)]


class Features(Task):
    objective: Literal["personality"] = "personality"
    features: tuple[_Feature, _Feature]
    """Across the map and up it, as `named_trait` reads them."""

    def title(self, who: str) -> str:
        return f"personalities by {' and '.join(self.features)}"


class PersonalitySettings(Schema):
    strength: float | None = Field(
        default=None,
        ge=-(10**15),
        le=10**15,
        title="Strength",
        description="What every bot should reach: in a duel a share of wins, such as 0.5, and otherwise a "
        "mean score. Left empty, each is as strong as it can be.",
    )


def check_strength(strength: float, is_win_rate: bool) -> None:
    if is_win_rate and not 0 <= strength <= 1:
        raise InputError(f"should be a share of wins from 0 to 1, not {strength:g}", field="strength")


class Personality(Objective[Features]):
    Task = Features
    Settings = PersonalitySettings
    purpose = "making a roster"
    idle_settings = ("tree_rules",)
    Report = MapTest
    settings: PersonalitySettings

    def __init__(self, fixtures: Fixtures, task: Features, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        across, up = (named_trait(self.game, each) for each in task.features)
        if across.name == up.name:
            raise InputError(f"should be two different ones, not {across.name} twice", field=FIELD)
        if self.settings.strength is not None:
            check_strength(self.settings.strength, self.game.has_winner)
        self._judge = TraitJudge(self.game, [across, up])
        self.traits = self._judge.traits
        self.judged = [JudgedGames(self.game.scenarios([], fixtures.opponents[0]), self._judge)]

    @property
    def fitness_is_score(self) -> bool:
        return self.settings.strength is None and self.game.fitness_is_score

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        return [JudgedGames(each, self._judge) for each in self.fixtures.training(draws, games, sides)]

    def unseen_trials(self, seed: int, games: int) -> list[JudgedGames]:
        series = self.fixtures.unseen(seed)
        return [JudgedGames(each[: -(-games // len(series))], self._judge) for each in series]

    def figures(self, played: Played) -> NDArray[np.float64]:
        """A row for each game. A strength is a win, with a draw as half, or else a score."""
        games = np.concatenate(played)
        game, scores = self.game, games["score"]
        merits = scores if game.fitness_is_score else list(map(game.fitness, games.reshape(-1, 1)))
        strengths = (games["win"] + 1) / 2 if game.has_winner else scores
        return np.column_stack([scores, merits, strengths, games["details"].tolist()])

    def fitness(self, means: NDArray[np.float64]) -> float:
        """From the means of `figures`."""
        wanted = self.settings.strength
        return float(means[MERIT] if wanted is None else -abs(means[STRENGTH] - wanted))

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is a point, or a tenth of a percent of wins."""
        means = self.figures(played).mean(axis=0)
        is_share = self.settings.strength is not None and self.game.has_winner
        fitness = self.fitness(means) - node_cost / (1_000 if is_share else 1)
        return Measure(fitness, float(means[SCORE]), fitness)

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> None:
        return None
