"""A tuning task made playable: the games that judge a parameter vector, and its fitness from them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evolution.draws import Draws
from evolution.fixtures import Fixtures
from evolution.tuning.binder import Binder
from evolution.tuning.measures import Likeness, Measure, combined
from evolution.tuning.settings import TunerSettings
from evolution.tuning.space import Space, Vector
from evolution.tuning.task import Source, Tuning
from simulation.errors import InputError
from simulation.evaluation import Evaluator, Job, Judge
from simulation.game import SCENARIO, ListedPlayer, Outcomes, Scenarios


class Trial(NamedTuple):
    """Some games, and what scores them in place of the game."""

    scenarios: Scenarios
    judge: Judge | None = None


class Problem:
    def __init__(self, fixtures: Fixtures, settings: TunerSettings, tuning: Tuning) -> None:
        game = fixtures.game
        self.game, self.fixtures, self.settings = game, fixtures, settings
        self.tree = game.read_tree(tuning.tree)
        self.space = Space(self.tree, tuning.limits)
        self._binder = Binder(self.tree, game.vocabulary)
        self.sources = tuning.sources
        self.goal = "similarity" if self.sources else settings.goal
        if self.goal == "wins" and not game.has_winner:
            raise InputError(f"{game.title} has no winner; maximise the score", field="goal")
        self.source_trials = [self._mimicking(*each) for each in enumerate(self.sources)]

    def training(self, draws: Draws) -> list[Trial]:
        """A generation's trials. They are always the same when mimicking, and otherwise always new."""
        if not self.sources:
            return [Trial(each) for each in self.fixtures.training(draws, self.settings.games)]
        pairs = zip(self.source_trials, self.sources, strict=True)
        return [trial for trial, source in pairs if not source.held_out]

    def jobs(self, vectors: Sequence[Vector], trials: Sequence[Trial]) -> list[Job]:
        """For each vector in turn, a job for each trial."""
        return [Job(program, *trial) for program in map(self._binder.program, vectors) for trial in trials]

    def measures(self, outcomes: Sequence[Outcomes], trials: Sequence[Trial]) -> list[Measure]:
        """Each vector's, from the outcomes of `jobs`."""
        each = [self._measure(games) for games in outcomes]
        return [combined(each[start : start + len(trials)]) for start in range(0, len(each), len(trials))]

    def evaluate(
        self, vectors: Sequence[Vector], trials: Sequence[Trial], evaluator: Evaluator
    ) -> list[float]:
        return [each.fitness for each in self.measures(evaluator.run(self.jobs(vectors, trials)), trials)]

    def _measure(self, outcomes: Outcomes) -> Measure:
        if self.sources:
            return combined(outcomes["details"].tolist())
        fitness = (
            float(outcomes["win"].mean() + 1) / 2 if self.goal == "wins" else self.game.fitness(outcomes)
        )
        return Measure(fitness, fitness)

    def _mimicking(self, position: int, source: Source) -> Trial:
        actions, strict = source.opponent_actions, self.settings.atl_opponent == "strict"
        scenarios = Scenarios(
            self.fixtures.opponents[0] if actions is None else ListedPlayer(actions, strict),
            np.array([(source.seed, source.map, source.side)], SCENARIO),
            None if source.finished else source.ticks,
        )
        return Trial(scenarios, Likeness(np.array(source.timeline, np.float64), source.ticks, position))
