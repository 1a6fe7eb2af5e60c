"""The default tuner: CMA-ES with margin, and when mimicking an ensemble before it and a polish after."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from evolution.draws import Draws
from evolution.objective import Measure, Objective
from evolution.search import Start
from evolution.tuning.cube import Cube, Points
from evolution.tuning.ensemble import next_ensemble
from evolution.tuning.polish import TRIES_AT_ONCE, Polish
from evolution.tuning.settings import Generations, Population, TunerSettings
from evolution.tuning.space import Vector
from evolution.tuning.strategy import Strategy
from evolution.tuning.tuner import Evaluating, Solution, Tuner
from simulation.schema import Json

_ENSEMBLE_GENERATIONS = 7
_POLISH_FROM = 12
_SAMPLES_AT_ONCE = 24
_WIDE_SPREAD = 0.25
_LEAST_SPREAD = 0.02


class CmaSettings(TunerSettings):
    population: Population = 96
    generations: Generations = 28  # As many games as the paper's memetic search plays.


class Cma(Tuner[CmaSettings]):
    title = "CMA-ES with margin"
    help = "Learns which way to move all the parameters together. When mimicking, it then polishes each one."
    Settings = CmaSettings
    cache_size = 500

    def __init__(self, objective: Objective[Any], settings: CmaSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        self._cube = Cube(self.space)
        self._iterations = max(settings.population // _SAMPLES_AT_ONCE, 1)
        self._samples = settings.population // self._iterations
        self._best: Vector = tuple(each.default for each in self.space.parameters)
        self._lead = self._best
        """The vector with the best guide, as `_best` has the best fitness."""
        self._ensemble = np.empty(0)
        self._strategy: Strategy | None = None
        self._polish: Polish | None = None
        self._tried: dict[Vector, str] = {}

    def iterate(self, draws: Draws) -> Evaluating[list[Solution]]:
        random = np.random.default_rng(draws.random("samples").getrandbits(64))
        objective = self.objective
        self._tried = dict.fromkeys([self._best, self._lead], "elite")
        if objective.repeats and (yield [self._best]) == [objective.perfect]:
            return [Solution(self._best, "elite")]
        if objective.has_residuals and draws.generation < _ENSEMBLE_GENERATIONS:
            yield from self._move_ensemble(random)
        elif objective.repeats and draws.generation >= _POLISH_FROM:
            yield from self._polish_lead(random)
        else:
            yield from self._sample(random)
        vectors = list(self._tried)
        measures = dict(zip(vectors, (yield from self.measure(vectors)), strict=True))
        self._best = max(vectors, key=lambda vector: measures[vector].fitness)
        self._lead = max(vectors, key=lambda vector: measures[vector].guide)
        return [Solution(*each) for each in self._tried.items()]

    def progress(self) -> Json:
        return {
            "best": list(self._best),
            "lead": list(self._lead),
            "ensemble": self._ensemble.tolist(),
            "strategy": self._strategy and self._strategy.state(),
            "polish": self._polish and self._polish.state(),
        }

    def resume(self, progress: Json) -> None:
        self._best, self._lead = (self.space.checked(progress[each]) for each in ("best", "lead"))
        self._ensemble = np.array(progress["ensemble"])
        if progress["strategy"]:
            self._strategy = Strategy.restored(self._cube, self._samples, progress["strategy"])
        if progress["polish"]:
            self._polish = Polish.restored(self._cube, progress["polish"])

    def _move_ensemble(self, random: Generator) -> Evaluating[None]:
        if not self._ensemble.size:
            self._ensemble = random.random((self.settings.population, len(self.space.free)))
        measures = yield from self._measure_points(self._ensemble, "ensemble", with_residuals=True)
        self._ensemble = next_ensemble(
            self._ensemble, np.array([each.residuals for each in measures]), random
        )

    def _sample(self, random: Generator) -> Evaluating[None]:
        for _ in range(self._iterations):
            if self._strategy is None or self._strategy.spent:
                self._strategy = self._new_strategy()
            yield from self._strategy.step(partial(self._measure_points, origin="sample"), random)

    def _new_strategy(self) -> Strategy:
        """Where the ensemble has arrived, or else widely round the best vector."""
        ensemble, self._ensemble = self._ensemble, np.empty(0)
        if ensemble.size:
            mean, spread = ensemble.mean(axis=0), np.maximum(ensemble.std(axis=0), _LEAST_SPREAD)
        else:
            mean, spread = self._cube.point(self._best), np.full(len(self.space.free), _WIDE_SPREAD)
        return Strategy(self._cube, self._samples, mean, spread)

    def _polish_lead(self, random: Generator) -> Evaluating[None]:
        self._strategy = None
        self._polish = self._polish or Polish(self._cube, self._cube.point(self._lead))
        for _ in range(self.settings.population // TRIES_AT_ONCE):
            yield from self._polish.step(partial(self._measure_points, origin="polish"), random)

    def _measure_points(
        self, points: Points, origin: str, with_residuals: bool = False
    ) -> Evaluating[list[Measure]]:
        vectors = [self._cube.vector(point) for point in points]
        for vector in vectors:
            self._tried.setdefault(vector, origin)
        return self.measure(vectors, with_residuals)
