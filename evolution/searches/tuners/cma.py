"""The default tuner: CMA-ES with margin, and when mimicking further stages before and after it."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, Literal

import numpy as np
from numpy.random import Generator
from pydantic import Field

from evolution.draws import Draws
from evolution.objective import Measure, Objective
from evolution.search import Start
from evolution.searches.tuners.cube import Cube, Points
from evolution.searches.tuners.ensemble import next_ensemble
from evolution.searches.tuners.imitation import TRIES_A_ROUND, Imitation
from evolution.searches.tuners.polish import TRIES_AT_ONCE, Polish
from evolution.searches.tuners.revisions import Reviser
from evolution.searches.tuners.settings import Generations, Population, TunerSettings
from evolution.searches.tuners.strategy import Strategy
from evolution.searches.tuners.tuner import Evaluating, Solution, Tuner
from evolution.variation.space import Vector
from simulation.schema import Json
from simulation.trees.parameters import defaults_of, with_checked_defaults

_ENSEMBLE_GENERATIONS = 7
_POLISH_FROM = 12
_SAMPLES_AT_ONCE = 24
_WIDE_SPREAD = 0.25
_LEAST_SPREAD = 0.02
_IMITATION_SHARE = 2.5  # Its games are cheaper, so a generation has this many tries for each vector.
_REVISE_FROM, _REVISE_EVERY = 16, 2  # Sooner, rules are bent to suit values that are still wrong.
_LEAST_GAIN = 0.002  # Less is mostly luck, and not worth another tree.


class CmaSettings(TunerSettings):
    population: Population = 96
    generations: Generations = 28  # As many games as the paper's memetic search plays.
    tree_rules: Literal["revise", "keep"] = Field(
        default="revise",
        title="The tree’s rules",
        description="Where parameters end at their bounds, revise also widens ranges, and drops, adds, moves "
        "and alters rules. keep changes only the parameters’ values.",
    )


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
        self._leaps = bool(objective.watched)  # Runs on the paper's metric alone keep the histories they had.
        self._ensemble = np.empty(0)
        self._strategy: Strategy | None = None
        self._polish: Polish | None = None
        self._imitation: Imitation | None = None
        self._tried: dict[Vector, str] = {}

    def iterate(self, draws: Draws) -> Evaluating[list[Solution]]:
        random = np.random.default_rng(draws.random("samples").getrandbits(64))
        objective = self.objective
        self._tried = dict.fromkeys([self._best, self._lead], "elite")
        if objective.repeats and (yield [self._best]) == [objective.perfect]:
            return [Solution(self._best, "elite")]
        if objective.has_residuals and draws.generation < _ENSEMBLE_GENERATIONS:
            yield from self._move_ensemble(random)
        else:
            if objective.watched:
                yield from self._imitate(random)
            if not (self._imitation and self._imitation.is_promising and self._imitation.is_close):
                yield from self._search_by_playing(draws, random)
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
            "imitation": self._imitation and self._imitation.state(),
        }

    def resume(self, progress: Json) -> None:
        self._cube = Cube(self.space)
        self._best, self._lead = (self.space.checked(progress[each]) for each in ("best", "lead"))
        self._ensemble = np.array(progress["ensemble"])
        if progress["strategy"]:
            self._strategy = Strategy.restored(self._cube, self._samples, progress["strategy"])
        if progress["polish"]:
            self._polish = Polish.restored(self._cube, progress["polish"], self._leaps)
        if progress.get("imitation"):
            self._imitation = Imitation.restored(self._cube, progress["imitation"])

    def _move_ensemble(self, random: Generator) -> Evaluating[None]:
        if not self._ensemble.size:
            self._ensemble = random.random((self.settings.population, len(self.space.free)))
        measures = yield from self._measure_points(self._ensemble, "ensemble", with_residuals=True)
        self._ensemble = next_ensemble(
            self._ensemble, np.array([each.residuals for each in measures]), random
        )

    def _search_by_playing(self, draws: Draws, random: Generator) -> Evaluating[None]:
        if not self.objective.repeats or draws.generation < _POLISH_FROM:
            yield from self._sample(random)
            return
        rules_may_do = self._imitation and (self._imitation.is_promising or self._imitation.is_close)
        is_due = draws.generation >= _REVISE_FROM and draws.generation % _REVISE_EVERY == 0
        if self.settings.tree_rules == "revise" and is_due and not rules_may_do:
            yield from self._revise(draws.random("revisions"))
        yield from self._polish_lead(random)

    def _imitate(self, random: Generator) -> Evaluating[None]:
        imitation = self._imitation = self._imitation or Imitation(self._cube, self._ensemble.mean(axis=0))
        for _ in range(max(round(_IMITATION_SHARE * self.settings.population / TRIES_A_ROUND), 1)):
            if imitation.is_promising:
                yield from imitation.round(self._errors, random)
                self._tried.setdefault(self._cube.vector(imitation.point), "imitation")

    def _errors(self, points: Sequence[Points]) -> Evaluating[Points]:
        programs = [self.binder.program(self._cube.vector(point)) for point in points]
        played = yield from self.play(programs, self.objective.watched)
        return np.array(
            [np.concatenate([games["details"][0] for games in each]) / len(each) for each in played]
        )

    def _revise(self, random: Random) -> Evaluating[None]:
        """Try changes to the best tree's rules, and go on with any that pays."""
        (fitness,) = yield [self._best]
        tree = best = with_checked_defaults(self.tree, self.space.values(self._best))
        for _ in range(self._iterations):
            reviser = Reviser(best, self.game.vocabulary, self.space.limited, random)
            drawn = [reviser.revised() for _ in range(self._samples if reviser.at_bounds else 0)]
            by_play = {self.game.compiled(each).key: each for each in drawn if each}
            by_play.pop(self.game.compiled(best).key, None)
            trees = list(by_play.values())
            played = yield from self.play(list(map(self.game.compiled, trees)))
            gains = [self.objective.measure(each).fitness - fitness for each in played]
            if max(gains, default=0) >= _LEAST_GAIN:
                best, fitness = trees[np.argmax(gains)], fitness + max(gains)
        if best is not tree:
            self.adopt(best)
            self._cube, self._polish = Cube(self.space), None
            self._best = self._lead = tuple(defaults_of(best).values())
            self._tried = {self._best: "revision"}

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
        self._polish = self._polish or Polish(self._cube, self._cube.point(self._lead), self._leaps)
        for _ in range(self.settings.population // TRIES_AT_ONCE):
            yield from self._polish.step(partial(self._measure_points, origin="polish"), random)

    def _measure_points(
        self, points: Points, origin: str, with_residuals: bool = False
    ) -> Evaluating[list[Measure]]:
        vectors = [self._cube.vector(point) for point in points]
        for vector in vectors:
            self._tried.setdefault(vector, origin)
        return self.measure(vectors, with_residuals)
