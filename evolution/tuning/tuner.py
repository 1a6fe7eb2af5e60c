"""What all tuners share: a search over parameter vectors, with cached evaluations."""

from abc import abstractmethod
from collections.abc import Generator, Sequence
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple, TypeVar

from evolution.draws import Draws
from evolution.generation import Generation, Individual
from evolution.objective import Measure, Objective, Trial, by_tree, jobs
from evolution.results import TunedParameter
from evolution.search import Search, Start
from evolution.tuning.binder import Binder
from evolution.tuning.settings import TunerSettings
from evolution.tuning.space import Space, Vector, bound_reached, is_fixed
from simulation.errors import InputError
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Tree
from simulation.trees.parameters import defaults_of, with_checked_defaults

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
    tunes = True
    cache_size: ClassVar[int]
    """How many of the latest evaluations outlive a generation. Every checkpoint carries them."""

    def __init__(self, objective: Objective[Any], settings: OwnSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        if not start.trees:
            raise InputError(
                "this method tunes a tree's parameters, so it needs a tree to tune", field="method"
            )
        if len(start.trees) > 1:
            raise InputError("a tuner starts from the tree that it tunes, and no other", field="seed_trees")
        (self.tree,) = start.trees
        self.space = Space(self.tree, start.limits)
        self.binder = Binder(self.tree, self.game.vocabulary)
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

    @property
    def untuned(self) -> Tree:
        return self.tree

    def parameters(self, tree: Tree) -> list[TunedParameter]:
        described = ("name", "type", "low", "high", "choices", "help")
        values = defaults_of(tree)
        return [
            TunedParameter(
                **{name: getattr(each, name) for name in described},
                value=values[each.name],
                untuned=untuned,
                fixed=is_fixed(each),
                at_bound=bound_reached(each, values[each.name]),
            )
            for each, untuned in zip(self.space.parameters, self.space.untuned, strict=True)
        ]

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
            self._trials = self.objective.trials(draws, self.settings.games)
            self._process = self._generation(draws)
            self._want(next(self._process))
        return jobs(list(map(self.binder.program, self._unknown.values())), self._trials)

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        assert self._process is not None
        measures = map(self.objective.measure, by_tree(outcomes, len(self._trials)))
        self._cache.update(zip(self._unknown, measures, strict=True))
        try:
            self._want(self._process.send([self._cache[key].fitness for key in self._wanted]))
        except StopIteration as ended:
            self._process = None
            kept = list(self._cache.items())[-self.cache_size :] if self.objective.repeats else []
            self._cache = {key: each._replace(residuals=None) for key, each in kept}
            generation: Generation = ended.value
            return generation
        return None

    def state(self) -> Json:
        # A list, since a database may reorder the keys of an object.
        cache = [[key, each.fitness, each.guide] for key, each in self._cache.items()]
        return {"cache": cache, "progress": self.progress()}

    def restore(self, state: Json) -> None:
        self._cache = {key: Measure(fitness, fitness, guide) for key, fitness, guide in state["cache"]}
        self.resume(state["progress"])

    def _want(self, vectors: Sequence[Vector]) -> None:
        self._wanted = [_key(vector) for vector in vectors]
        pairs = zip(self._wanted, vectors, strict=True)
        self._unknown = {key: vector for key, vector in pairs if key not in self._cache}

    def _generation(self, draws: Draws) -> Evaluating[Generation]:
        solutions = yield from self.iterate(draws)
        vectors = [each.vector for each in solutions]
        fitnesses = yield vectors
        tree, values = self.tree, self.space.values
        individuals = tuple(
            Individual(with_checked_defaults(tree, values(vector)), fitness, fitness, parents, origin, age)
            for (vector, origin, parents, age), fitness in zip(solutions, fitnesses, strict=True)
        )
        diversity = len(set(fitnesses)) / len(fitnesses)
        return Generation(draws.generation, individuals, diversity, 0, (), False, template=tree)


def _key(vector: Vector) -> str:
    return blake2b(repr(vector).encode(), digest_size=8).hexdigest()
