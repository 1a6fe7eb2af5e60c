"""The settings of the authors' program."""

from typing import Self

from pydantic import Field, model_validator

from evolution.search import SearchSettings
from evolution.variation.mining.settings import MiningSettings
from simulation.errors import InputError

_MOST_LEVELS = 9


class _BreedingSettings(SearchSettings):
    population: int = Field(
        default=32, ge=2, le=500, title="Population", description="Trees that survive each generation."
    )
    generations: int = Field(
        default=200, ge=1, le=10_000, title="Generations", description="A finished run can be extended."
    )
    games: int = Field(
        default=30,
        ge=1,
        le=10_000,
        title="Games per tree",
        description="Games that each survivor and each child plays in a generation.",
    )
    children: float = Field(
        default=0.5,
        ge=0.01,
        le=1,
        title="Children",
        description="The children of a generation, as a share of the population.",
    )
    crossover: float = Field(
        default=1,
        ge=0,
        le=1,
        title="Crossover probability",
        description="The chance that two parents swap subtrees. Otherwise they are copied.",
    )
    mutation: float = Field(
        default=1,
        ge=0,
        le=1,
        title="Mutation probability",
        description="The chance that a child has one decision or action changed.",
    )
    tournament_size: int = Field(
        default=2,
        ge=1,
        le=100,
        title="Tournament size",
        description="A parent is the fittest of this many random trees.",
    )
    initial_levels: int = Field(
        default=3,
        ge=2,
        le=_MOST_LEVELS,
        title="Initial levels",
        description="The levels of a random tree, its actions included.",
    )
    max_levels: int = Field(
        default=7, ge=2, le=_MOST_LEVELS, title="Level cap", description="No tree ever has more levels."
    )
    sides: int = Field(
        default=1,
        ge=1,
        le=2,
        title="Sides",
        description="In a duel, 1 trains as the first player, and 2 as both players in turn.",
    )

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        if self.max_levels < self.initial_levels:
            cause = f"should be at least initial_levels, which is {self.initial_levels}"
            raise InputError(cause, field="max_levels")
        return self


class GpSettings(MiningSettings, _BreedingSettings):
    pass
