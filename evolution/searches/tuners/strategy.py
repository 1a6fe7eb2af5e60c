"""CMA-ES with margin, from the `cmaes` library, with what it has learnt as plain data."""

from typing import Protocol, Self

import numpy as np
from numpy.random import Generator

from evolution.searches.tuners.cube import Measuring, Points
from evolution.searches.tuners.tuner import Evaluating
from simulation.schema import Json

_MOST_ITERATIONS = 200
# All that the library changes when it is told. It saves them only by pickle, which is unsafe in an archive.
_DISTRIBUTION = ("_g", "_mean", "_sigma", "_C", "_p_sigma", "_pc", "_funhist_values")
_MARGIN = "_A"


class Axes(Protocol):
    steps: Points
    """The width of one value on each axis of the unit cube, which is 0 for a real."""


class Strategy:
    def __init__(self, cube: Axes, size: int, mean: Points, spread: Points) -> None:
        from cmaes import CMAwM  # It imports SciPy if it can, which would slow every command's start.

        low, high = cube.steps / 2, 1 - cube.steps / 2
        self._optimiser = CMAwM(
            np.clip(mean, low, high),
            sigma=1.0,
            bounds=np.column_stack([low, high]),
            steps=cube.steps,
            population_size=size,
            cov=np.diag(spread**2),
        )
        self._optimiser._cma._funhist_values[:] = 0  # It starts as whatever was in memory, even NaN.
        self._holders: dict[str, object] = dict.fromkeys(_DISTRIBUTION, self._optimiser._cma)
        if cube.steps.any():
            self._holders[_MARGIN] = self._optimiser

    @property
    def spent(self) -> bool:
        return bool(self._optimiser.generation >= _MOST_ITERATIONS or self._optimiser.should_stop())

    @property
    def mean(self) -> Points:
        return np.array(self._optimiser._cma._mean)

    def narrow(self, factor: float) -> None:
        """Under heavy noise its own rule keeps the step from ever shrinking."""
        self._optimiser._cma._sigma *= factor

    def step(self, measure: Measuring, random: Generator) -> Evaluating[None]:
        points, raw = self.ask(int(random.integers(2**32)))
        measures = yield from measure(points)
        self.tell(raw, [each.guide for each in measures])

    def state(self) -> Json:
        """Not a list of seeds: another processor's linear algebra draws other samples from them."""
        return {name: np.asarray(getattr(holder, name)).tolist() for name, holder in self._holders.items()}

    @classmethod
    def restored(cls, cube: Axes, size: int, state: Json) -> Self:
        if "told" in state:  # Version 0.1.0 stored only its seeds and results.
            strategy = cls(cube, size, *map(np.array, state["start"]))
            for seed, guides in state["told"]:
                strategy.tell(strategy.ask(seed)[1], guides)
            return strategy
        strategy = cls(cube, size, np.array(state["_mean"]), np.ones(len(cube.steps)))
        for name, holder in strategy._holders.items():
            setattr(holder, name, np.array(state[name]) if isinstance(state[name], list) else state[name])
        return strategy

    def ask(self, seed: int) -> tuple[Points, Points]:
        """The points to evaluate, and the same before their rounding, which is what the library is told."""
        self._optimiser.reseed_rng(seed)
        samples = np.array([self._optimiser.ask() for _ in range(self._optimiser.population_size)])
        return samples[:, 0], samples[:, 1]

    def tell(self, raw: Points, guides: list[float]) -> None:
        self._optimiser.tell([(point, -guide) for point, guide in zip(raw, guides, strict=True)])
