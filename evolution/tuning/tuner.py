"""What all tuners share: a search over parameter vectors, with cached evaluations."""

from abc import abstractmethod
from collections.abc import Generator, Sequence
from hashlib import blake2b
from typing import ClassVar, NamedTuple, TypeVar

from evolution.draws import Draws
from evolution.generation import Generation, Individual
from evolution.search import Search
from evolution.tuning.measures import Measure
from evolution.tuning.problem import Problem, Trial
from evolution.tuning.settings import TunerSettings
from evolution.tuning.space import Vector
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees.parameters import with_checked_defaults

Result = TypeVar("Result")
OwnSettings = TypeVar("OwnSettings", bound=TunerSettings)

Evaluating = Generator[Sequence[Vector], list[float], Result]
"""A computation that yields vectors whenever it needs their fitnesses, and is sent them."""


class Solution(NamedTuple):
    vector: Vector
    origin: str
    parents: tuple[int, ...] = ()
    age: int = 0


class Tuner(Search[OwnSettings]):
    """A subclass writes one generation as straight-line code, in `iterate`."""

    Settings: ClassVar[type[TunerSettings]]
    cache_size: ClassVar[int]
    """How many of the latest evaluations outlive a generation. Every checkpoint carries them."""

    def __init__(self, problem: Problem, settings: OwnSettings) -> None:
        super().__init__(problem.fixtures, settings)
        self.problem, self.space = problem, problem.space
        self._cache: dict[str, Measure] = {}
        self._process: Evaluating[Generation] | None = None
        self._trials: list[Trial] = []
        self._wanted: list[str] = []
        self._unknown: dict[str, Vector] = {}

    @abstractmethod
    def iterate(self, draws: Draws) -> Evaluating[Sequence[Solution]]:
        """Make the next generation. Its fittest member is the run's result so far."""

    @abstractmethod
    def progress(self) -> Json:
        """Between generations: plain data from which `resume` carries on."""

    @abstractmethod
    def resume(self, progress: Json) -> None: ...

    def measure(self, vectors: Sequence[Vector], with_residuals: bool = False) -> Evaluating[list[Measure]]:
        """More than the fitnesses. Residuals are not cached beyond a generation, so they may cost a game."""
        keys = [_key(vector) for vector in vectors]
        for key in keys:
            if with_residuals and key in self._cache and self._cache[key].residuals is None:
                del self._cache[key]
        yield vectors
        return [self._cache[key] for key in keys]

    def ask(self, draws: Draws) -> list[Job]:
        if self._process is None:
            self._trials = self.problem.training(draws)
            self._process = self._generation(draws)
            self._want(next(self._process))
        return self.problem.jobs(list(self._unknown.values()), self._trials)

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        assert self._process is not None
        self._cache.update(zip(self._unknown, self.problem.measures(outcomes, self._trials), strict=True))
        try:
            self._want(self._process.send([self._cache[key].fitness for key in self._wanted]))
        except StopIteration as ended:
            self._process = None
            # Other games give other fitnesses, and only mimicking plays the same ones again.
            kept = list(self._cache.items())[-self.cache_size :] if self.problem.sources else []
            self._cache = {key: Measure(each.fitness, each.guide) for key, each in kept}
            generation: Generation = ended.value
            return generation
        return None

    def state(self) -> Json:
        # A list, since a database may reorder the keys of an object.
        cache = [[key, each.fitness, each.guide] for key, each in self._cache.items()]
        return {"cache": cache, "progress": self.progress()}

    def restore(self, state: Json) -> None:
        self._cache = {key: Measure(fitness, guide) for key, fitness, guide in state["cache"]}
        self.resume(state["progress"])

    def _want(self, vectors: Sequence[Vector]) -> None:
        self._wanted = [_key(vector) for vector in vectors]
        pairs = zip(self._wanted, vectors, strict=True)
        self._unknown = {key: vector for key, vector in pairs if key not in self._cache}

    def _generation(self, draws: Draws) -> Evaluating[Generation]:
        solutions = yield from self.iterate(draws)
        vectors = [each.vector for each in solutions]
        fitnesses = yield vectors
        tree, values = self.problem.tree, self.space.values
        individuals = tuple(
            Individual(with_checked_defaults(tree, values(vector)), fitness, fitness, parents, origin, age)
            for (vector, origin, parents, age), fitness in zip(solutions, fitnesses, strict=True)
        )
        diversity = len(set(fitnesses)) / len(fitnesses)
        return Generation(draws.generation, individuals, diversity, 0, (), False, template=tree)


def _key(vector: Vector) -> str:
    return blake2b(repr(vector).encode(), digest_size=8).hexdigest()
