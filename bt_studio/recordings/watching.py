"""Playing any individual of a run on any seed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from django.utils.http import urlencode
from pydantic import Field

from bt_studio.kernels import warm_up
from bt_studio.runs.models import Run
from evolution.generation import Individual
from simulation.errors import InputError
from simulation.recording import Recording as Document
from simulation.recording import Seed
from simulation.replay import record
from simulation.schema import Schema

_Number = Annotated[int, Field(ge=1)]


class Choice(Schema):
    """Generations and individuals count from 1. Left out, they mean the latest and its fittest."""

    generation: _Number | None = None
    individual: _Number | None = None
    seed: Seed = 1


@dataclass(frozen=True)
class Showing:
    """One game of one individual. It is the same game however far the run goes on."""

    run: Run
    generation: int
    number: int
    seed: int
    individual: Individual
    is_fittest: bool
    population: int

    @property
    def name(self) -> str:
        return f"{self.run.name}, generation {self.generation}, individual {self.number}, seed {self.seed}"

    @property
    def query(self) -> str:
        return urlencode({"generation": self.generation, "individual": self.number, "seed": self.seed})

    def play(self) -> Document:
        spec = self.run.read_spec()
        warm_up(spec.game)
        game = spec.load_game()
        scenarios = game.scenarios([self.seed], spec.load_opponent())
        name = f"individual {self.number} of generation {self.generation}"
        return record(game, self.individual.tree, scenarios, name)


def choose(run: Run, given: Mapping[str, object]) -> Showing:
    """The game that a query or a request's body asks for. Blank values count as left out."""
    choice = Choice.checked({key: given[key] for key in Choice.model_fields if given.get(key, "") != ""})
    if not run.generations_done:
        raise InputError("the run has not finished one yet", field="generation")
    generation = _at_most(run.generations_done, choice.generation or run.generations_done, "generation")
    unpacked = run.generations.get(number=generation).unpack()
    population = unpacked.individuals
    fittest = unpacked.best_index + 1
    number = _at_most(len(population), choice.individual or fittest, "individual")
    return Showing(
        run=run,
        generation=generation,
        number=number,
        seed=choice.seed,
        individual=population[number - 1],
        is_fittest=number == fittest,
        population=len(population),
    )


def _at_most(last: int, number: int, field: str) -> int:
    if number > last:
        raise InputError(f"should be between 1 and {last}", field=field)
    return number
