"""The paper's Memetic Search (section IV-A, Figure 4)."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Self

from pydantic import Field, model_validator

from evolution.draws import Draws
from evolution.objective import Objective
from evolution.search import MAX_GAMES, MAX_GAMES_A_GENERATION, Start
from evolution.searches.tuners import operators
from evolution.searches.tuners.graph import Graph, Step
from evolution.searches.tuners.settings import Generations, Population, TunerSettings
from evolution.searches.tuners.tuner import Evaluating, Solution, Tuner
from evolution.variation.space import Vector
from simulation.game import Game
from simulation.schema import Json


class MemeticSettings(TunerSettings):
    population: Population = 12
    generations: Generations = 20
    elite: int = Field(
        default=5, ge=0, le=500, title="Elite", description="How many of the best are sure to be parents."
    )
    mutation: float = Field(
        default=0.05,
        ge=0,
        le=1,
        title="Mutation probability",
        description="The chance that each of a child's parameters is drawn afresh.",
    )
    annealing_steps: int = Field(
        default=5, ge=0, le=100, title="Annealing steps", description="Neighbours tried from each child."
    )
    temperature: float = Field(
        default=50,
        ge=0,
        le=1e9,
        title="Temperature",
        description="The higher, the more worse moves are taken.",
    )
    cooling: float = Field(
        default=0.998, gt=0, le=1, title="Cooling", description="Multiplies the temperature after each step."
    )

    @model_validator(mode="after")
    def _check_annealing_size(self) -> Self:
        # Each step is tried from twice the population.
        self._check_product(MAX_GAMES_A_GENERATION // 2, "population", "games", "annealing_steps")
        self._check_product(MAX_GAMES // 2, "population", "games", "generations", "annealing_steps")
        return self


class Memetic(Tuner[MemeticSettings]):
    title = "Memetic search"
    help = "The paper's tuner: a genetic algorithm that improves each child by simulated annealing."
    Settings = MemeticSettings
    has_survivors = True
    cache_size = 10_000

    def __init__(self, objective: Objective[Any], settings: MemeticSettings, start: Start) -> None:
        super().__init__(objective, settings, start)
        self._vectors: list[Vector] = []
        self._ages: list[int] = []

    @classmethod
    def defaults_for(cls, game: type[Game]) -> Mapping[str, Json]:
        return {"atl_opponent": "strict", "match": "timeline"}

    def steps(self) -> dict[str, Step]:
        """Figure 4's eight nodes. Override this to compose another algorithm."""
        settings, size = self.settings, self.settings.population
        elite = min(settings.elite, size)
        annealing = partial(
            operators.anneal,
            steps=settings.annealing_steps,
            temperature=settings.temperature,
            cooling=settings.cooling,
        )
        return {
            "initial": Step(operators.unchanged),
            "elite": Step(partial(operators.best, count=elite), ["initial"]),
            "roulette": Step(partial(operators.roulette, count=2 * size - elite), ["initial"]),
            "shuffled": Step(operators.shuffle, ["elite", "roulette"]),
            "crossed": Step(operators.crossover, ["shuffled"]),
            "mutated": Step(partial(operators.mutate, probability=settings.mutation), ["crossed"]),
            "improved": Step(annealing, ["mutated"]),
            "survivors": Step(partial(operators.best, count=size), ["initial", "improved"]),
        }

    def iterate(self, draws: Draws) -> Evaluating[list[Solution]]:
        population = [Solution(vector, "elite", (n,)) for n, vector in enumerate(self._vectors)] or [
            Solution(self.space.random(draws.random(n)), "random") for n in range(self.settings.population)
        ]
        population = yield from Graph(self.steps()).run(population, self.space, draws)
        ages = dict(zip(self._vectors, self._ages, strict=True))
        population = [each._replace(age=ages.get(each.vector, 0) + 1) for each in population]
        self._vectors, self._ages = [each.vector for each in population], [each.age for each in population]
        return population

    def progress(self) -> Json:
        return {"vectors": [list(vector) for vector in self._vectors], "ages": self._ages}

    def resume(self, progress: Json) -> None:
        self._vectors = list(map(self.space.checked, progress["vectors"]))
        self._ages = progress["ages"]
