"""CMA-ES with margin, from the `cmaes` library."""

import numpy as np

from evolution.draws import Draws
from evolution.tuning.problem import Problem
from evolution.tuning.settings import Generations, Population, TunerSettings
from evolution.tuning.space import Vector, count_values, share_of, value_at
from evolution.tuning.tuner import Evaluating, Solution, Tuner
from simulation.schema import Json


class CmaSettings(TunerSettings):
    population: Population = 24
    generations: Generations = 100


class Cma(Tuner[CmaSettings]):
    title = "CMA-ES with margin"
    help = "Learns which way to move all the parameters together, starting from the tree's own values."
    Settings = CmaSettings

    def __init__(self, problem: Problem, settings: CmaSettings) -> None:
        from cmaes import CMAwM  # It imports SciPy if it can, which would slow every command's start.

        super().__init__(problem, settings)
        self._best: Vector = tuple(each.default for each in self.space.parameters)
        self._told: list[tuple[int, list[float]]] = []
        free = [self.space.parameters[position] for position in self.space.free]
        steps = np.array([1 / (count_values(each) or np.inf) for each in free] + [0])
        mean = np.array([share_of(each, each.default) for each in free] + [0.5])
        bounds = np.column_stack([steps / 2, 1 - steps / 2])
        self._optimiser = CMAwM(mean, 0.25, bounds, steps, 0, population_size=settings.population)

    def iterate(self, draws: Draws) -> Evaluating[list[Solution]]:
        seed = draws.random("samples").getrandbits(32)
        samples = self._sample(seed)
        solutions = [Solution(self._best, "elite")]
        solutions += [Solution(self._vector(point), "sample") for point, _ in samples]
        fitnesses = yield [each.vector for each in solutions]
        self._best = solutions[int(np.argmax(fitnesses))].vector
        self._tell(seed, samples, fitnesses[1:])
        return solutions

    def progress(self) -> Json:
        return {"best": list(self._best), "told": [list(each) for each in self._told]}

    def resume(self, progress: Json) -> None:
        self._best = tuple(progress["best"])
        for seed, fitnesses in progress["told"]:
            self._tell(seed, self._sample(seed), fitnesses)

    def _sample(self, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
        self._optimiser.reseed_rng(seed)
        return [self._optimiser.ask() for _ in range(self.settings.population)]

    def _tell(self, seed: int, samples: list[tuple[np.ndarray, np.ndarray]], fitnesses: list[float]) -> None:
        self._optimiser.tell([(raw, -fitness) for (_, raw), fitness in zip(samples, fitnesses, strict=True)])
        self._told.append((seed, fitnesses))

    def _vector(self, point: np.ndarray) -> Vector:
        shares = dict(zip(self.space.free, point.tolist(), strict=False))
        return tuple(value_at(each, shares.get(n, 0)) for n, each in enumerate(self.space.parameters))
