"""Objectives that move: a run in stages, each with searches of its own and a review at its end."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.objective import JudgedGames, Measure, Objective, Played, TaskType
from evolution.objectives.score import ScopeSettings, Score, Scoring
from evolution.results import Gains
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job
from simulation.game import Outcomes, Scenarios
from simulation.schema import Json, Schema
from simulation.trees import Tree

Values = NDArray[np.float64]
Answer = TypeVar("Answer")
Playing = Generator[list[Job], Sequence[Outcomes], Answer]
"""Yields the games that it wants, and is sent their outcomes."""
State = TypeVar("State", bound=Schema)

_GAMES_FOR_SCALE = 16


class Stage(NamedTuple):
    """One search's part in a stage."""

    objective: Objective[Any]
    trees: Sequence[Tree] = ()
    """To start from, the best first. Without any, it starts as the run did."""


class Result(NamedTuple):
    tree: Tree
    fitness: float
    score: float


class Course(ABC, Generic[State]):
    """Decides each stage from its `state`, which only a review changes."""

    def __init__(self, state: State, games: int, *, keeps_structure: bool) -> None:
        self.state, self.games, self.keeps_structure = state, games, keeps_structure

    @property
    @abstractmethod
    def generations(self) -> int:
        """Of this stage."""

    @abstractmethod
    def stages(self, fittest: Sequence[Sequence[Tree]]) -> list[Stage]:
        """Searches to run side by side, given each one's trees at the last review. The first is shown."""

    @abstractmethod
    def review(self, leaders: Sequence[Tree], draws: Draws) -> Playing[None]: ...

    @abstractmethod
    def result(self) -> Result | None:
        """None before the first review."""

    def report(self, objective: Objective[Any], seed: int, evaluator: Evaluator) -> Schema | None:
        """Of a finished run. `objective` is on the maps to test on."""
        return None


@dataclass(frozen=True)
class Scattered(Fixtures):
    """Each opponent is met on maps of its own, so that a few games against each still cover many."""

    def training(self, draws: Draws, games: int, sides: int = 2) -> list[Scenarios]:
        series, random = super().training(draws, games, sides), draws.random("maps")
        for each in series:
            each.games["map"] += random.randrange(self.game.map_choices())
            each.games["map"] %= self.game.map_choices()
        return series


class Merit(Objective[TaskType]):
    """A tree is worth the mean of some merit of each of its games."""

    Settings: ClassVar[type[Schema]] = ScopeSettings
    idle_settings: ClassVar[tuple[str, ...]] = Score.idle_settings

    def __init__(self, fixtures: Fixtures, task: TaskType, settings: Mapping[str, Json]) -> None:
        super().__init__(fixtures, task, settings)
        asked = self.settings.model_dump(include=set(ScopeSettings.model_fields))
        self._scoring = Score(
            fixtures, Scoring(), asked | {"goal": "wins" if self.game.has_winner else "score"}
        )
        if self._scoring.has_formulas:
            raise InputError(f"only a size, such as nodes <= 30, applies to {self.purpose}", field="require")
        self.scope = self._scoring.scope

    @abstractmethod
    def merits(self, games: Outcomes) -> Values:
        """About 0 to 1."""

    def trials(self, draws: Draws, games: int, sides: int = 2) -> list[JudgedGames]:
        return list(map(JudgedGames, self.fixtures.training(draws, games, sides)))

    def measure(self, played: Played, node_cost: float = 0) -> Measure:
        """A node cost of 1 is a thousandth."""
        scores, merits = self.each_game(played)
        fitness = float(merits.mean()) - node_cost / 1_000
        return Measure(fitness, float(scores.mean()), fitness)

    def each_game(self, played: Played) -> tuple[Values, Values]:
        games = np.concatenate(played)
        return games["score"], self.merits(games)

    def gains(self, tree: Tree, start: Tree | None, seed: int, evaluator: Evaluator) -> Gains | None:
        return self._scoring.gains(tree, start, seed, evaluator)

    @cached_property
    def usual_games(self) -> Outcomes:
        """A few of the baseline's, the same in every run, to tell the size of scores and lengths."""
        series = self.fixtures.training(Draws(0, 0), max(_GAMES_FOR_SCALE, len(self.fixtures.opponents)))
        baseline = self.game.built_in_trees()[self.game.baseline]
        return np.concatenate(Evaluator(self.game, 1).run(self.fixtures.jobs([baseline], series)))

    @property
    def score_scale(self) -> float:
        return float(np.abs(self.usual_games["score"]).max()) or 1


class InStages(Merit[TaskType]):
    least_games = 64  # A review's measurements are multiples of this.

    @abstractmethod
    def course(self, state: Json, games: int, *, keeps_structure: bool) -> Course[Any]:
        """A new one, or one from the dump of its `state`."""

    def stage(self, fixtures: Fixtures, merits: Callable[[Outcomes], Values]) -> Objective[Any]:
        """With the same limits on leaves and size, unless it is for the other seat's trees."""
        own = fixtures.game is self.game
        asked = self.settings.model_dump(include=set(ScopeSettings.model_fields)) if own else {}
        return _Given(fixtures, asked, merits)


class _Given(Merit[Scoring]):
    def __init__(
        self, fixtures: Fixtures, settings: Mapping[str, Json], merits: Callable[[Outcomes], Values]
    ) -> None:
        super().__init__(fixtures, Scoring(), settings)
        self._merits = merits

    def merits(self, games: Outcomes) -> Values:
        return self._merits(games)


def shares_won(games: Outcomes) -> Values:
    """A draw is half."""
    return np.asarray((games["win"] + 1) / 2)


def apart(draws: Draws, number: int) -> Draws:
    """Draws that share nothing with those of another number, or of another run."""
    return Draws(draws.seed + (number << 64), draws.generation)
