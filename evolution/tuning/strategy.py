"""CMA-ES with margin, from the `cmaes` library. It resumes by being told its results again."""

from typing import Self

import numpy as np
from numpy.random import Generator

from evolution.tuning.cube import Cube, Measuring, Points
from evolution.tuning.tuner import Evaluating
from simulation.schema import Json

_MOST_ITERATIONS = 200  # Bounds the cost of resuming.


class Strategy:
    def __init__(self, cube: Cube, size: int, mean: Points, spread: Points) -> None:
        from cmaes import CMAwM  # It imports SciPy if it can, which would slow every command's start.

        self._start = [mean.tolist(), spread.tolist()]
        self._told: list[tuple[int, list[float]]] = []
        low, high = cube.steps / 2, 1 - cube.steps / 2
        self._optimiser = CMAwM(
            np.clip(mean, low, high),
            sigma=1.0,
            bounds=np.column_stack([low, high]),
            steps=cube.steps,
            population_size=size,
            cov=np.diag(spread**2),
        )

    @property
    def spent(self) -> bool:
        return len(self._told) >= _MOST_ITERATIONS or bool(self._optimiser.should_stop())

    def step(self, measure: Measuring, random: Generator) -> Evaluating[None]:
        seed = int(random.integers(2**32))
        points, raw = self._ask(seed)
        measures = yield from measure(points)
        self._tell(seed, raw, [each.guide for each in measures])

    def state(self) -> Json:
        return {"start": self._start, "told": [list(each) for each in self._told]}

    @classmethod
    def restored(cls, cube: Cube, size: int, state: Json) -> Self:
        strategy = cls(cube, size, *map(np.array, state["start"]))
        for seed, guides in state["told"]:
            strategy._tell(seed, strategy._ask(seed)[1], guides)
        return strategy

    def _ask(self, seed: int) -> tuple[Points, Points]:
        """The points to evaluate, and the same before their rounding, which is what the library is told."""
        self._optimiser.reseed_rng(seed)
        samples = np.array([self._optimiser.ask() for _ in range(self._optimiser.population_size)])
        return samples[:, 0], samples[:, 1]

    def _tell(self, seed: int, raw: Points, guides: list[float]) -> None:
        self._optimiser.tell([(point, -guide) for point, guide in zip(raw, guides, strict=True)])
        self._told.append((seed, guides))
