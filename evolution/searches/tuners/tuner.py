"""What all tuners share: a search over parameter vectors, with cached evaluations."""

from abc import abstractmethod
from collections.abc import Generator, Sequence
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple, TypeVar

from evolution.draws import Draws
from evolution.generation import Generation, Individual
from evolution.objective import JudgedGames, Measure, Objective, Played, by_tree, jobs
from evolution.results import TunedParameter
from evolution.search import Search, Start
from evolution.searches.tuners.binder import Binder
from evolution.searches.tuners.settings import TunerSettings
from evolution.variation.space import Space, Vector, bound_reached, is_fixed
from simulation.errors import InputError
from simulation.evaluation import Job
from simulation.game import Outcomes
from simulation.schema import Json
from simulation.trees import Program, Tree, to_text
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
        self._limits = start.limits
        self.adopt(self.untuned)
        self._process: Evaluating[Generation] | None = None
        self._trials: list[JudgedGames] = []
        self._wanted: list[str] = []
        self._unknown: dict[str, Vector] = {}
        self._other_jobs: list[Job] = []
        self._other_outcomes: Sequence[Outcomes] = ()

    def adopt(self, tree: Tree) -> None:
        """Search the parameters of this tree from now on. It may have other rules and ranges."""
        self.tree = tree
        self.space = Space(tree, self._limits)
        self.binder = Binder(tree, self.game.vocabulary)
        self._cache: dict[str, Measure] = {}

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
        return self.seed_trees[0]

    def parameters(self, tree: Tree) -> list[TunedParameter]:
        described = ("name", "type", "low", "high", "choices", "help")
        values, untuned = defaults_of(tree), defaults_of(self.untuned)
        return [
            TunedParameter(
                **{name: getattr(each, name) for name in described},
                value=values[each.name],
                untuned=untuned[each.name],
                fixed=is_fixed(each),
                at_bound=bound_reached(each, values[each.name]),
            )
            for each in Space(tree, self._limits).parameters
        ]

    def shown(self, measure: Measure) -> float:
        """In terms of the goal. When mimicking, the fitness may count more than the similarity."""
        return measure.score if self.objective.mimics else measure.fitness

    def measure(self, vectors: Sequence[Vector], with_residuals: bool = False) -> Evaluating[list[Measure]]:
        """More than the fitnesses. Residuals are not cached beyond a generation, so they may cost a game."""
        keys = [_key(vector) for vector in vectors]
        for key in keys:
            if with_residuals and key in self._cache and self._cache[key].residuals is None:
                del self._cache[key]
        yield vectors
        return [self._cache[key] for key in keys]

    def play(
        self, programs: Sequence[Program], trials: Sequence[JudgedGames] = ()
    ) -> Evaluating[list[Played]]:
        """Any programs' outcomes, uncached. The trials are by default the generation's."""
        trials = trials or self._trials
        self._other_jobs = jobs(programs, trials)
        yield []
        return by_tree(self._other_outcomes, len(trials))

    def ask(self, draws: Draws) -> list[Job]:
        if self._process is None:
            self._trials = self.objective.trials(draws, self.settings.games)
            self._process = self._generation(draws)
            self._want(next(self._process))
        return self._other_jobs or jobs(list(map(self.binder.program, self._unknown.values())), self._trials)

    def tell(self, draws: Draws, outcomes: Sequence[Outcomes]) -> Generation | None:
        assert self._process is not None
        if self._other_jobs:
            self._other_jobs, self._other_outcomes, outcomes = [], outcomes, ()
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
        cache = [[key, each.fitness, each.guide, self.shown(each)] for key, each in self._cache.items()]
        revised = None if self.tree is self.untuned else to_text(self.tree)
        return {"cache": cache, "progress": self.progress(), "tree": revised}

    def restore(self, state: Json) -> None:
        if state.get("tree"):
            self.adopt(self.game.read_tree(state["tree"]))
        self._cache = {
            key: Measure(fitness, score[0] if score else fitness, guide)  # Version 0.1.0 kept no score.
            for key, fitness, guide, *score in state["cache"]
        }
        self.resume(state["progress"])

    def _want(self, vectors: Sequence[Vector]) -> None:
        self._wanted = [_key(vector) for vector in vectors]
        pairs = zip(self._wanted, vectors, strict=True)
        self._unknown = {key: vector for key, vector in pairs if key not in self._cache}

    def _generation(self, draws: Draws) -> Evaluating[Generation]:
        solutions = yield from self.iterate(draws)
        vectors = [each.vector for each in solutions]
        measures = yield from self.measure(vectors)
        tree, values = self.tree, self.space.values
        individuals = tuple(
            Individual(
                with_checked_defaults(tree, values(vector)),
                each.fitness,
                self.shown(each),
                parents,
                origin,
                age,
            )
            for (vector, origin, parents, age), each in zip(solutions, measures, strict=True)
        )
        diversity = len({each.fitness for each in measures}) / len(measures)
        return Generation(draws.generation, individuals, diversity, 0, (), False, template=tree)


def _key(vector: Vector) -> str:
    return blake2b(repr(vector).encode(), digest_size=8).hexdigest()
