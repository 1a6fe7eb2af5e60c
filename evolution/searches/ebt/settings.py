"""The paper's Table 1, and our limits on a tree's size."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from evolution.search import SearchSettings
from evolution.variation.mining.settings import MiningSettings
from simulation.errors import InputError

MAX_POPULATION_NODES = 200_000
_DEEPEST_START = 6

_Mutation = Annotated[
    float,
    Field(
        ge=0, le=1, title="Mutation probability", description="The chance that a child has one node changed."
    ),
]


class _BreedingSettings(SearchSettings):
    crossover: float = Field(
        default=0.9,
        ge=0,
        le=1,
        title="Crossover probability",
        description="The chance that two parents swap subtrees. Otherwise they are copied.",
    )
    mutation: _Mutation = 0.01
    new_chromosomes: float = Field(
        default=0.3,
        ge=0,
        le=1,
        title="New chromosomes",
        description="The share of each generation that is fresh random trees.",
    )
    tournament_size: int = Field(
        default=5,
        ge=1,
        le=100,
        title="Tournament size",
        description="A parent is the fittest of this many random trees.",
    )
    parsimony: float = Field(
        default=0.7,
        ge=0,
        le=10_000,
        title="Parsimony",
        description="The fitness that a tree loses for each node: points, or thousandths of a share.",
    )
    initial_min_depth: int = Field(
        default=2,
        ge=1,
        le=_DEEPEST_START,
        title="Least initial depth",
        description="The shallowest random tree, in levels below the top node.",
    )
    initial_max_depth: int = Field(
        default=3,
        ge=1,
        le=_DEEPEST_START,
        title="Greatest initial depth",
        description="The deepest random tree, in levels below the top node.",
    )
    max_nodes: int = Field(
        default=100,
        ge=_DEEPEST_START + 1,
        le=1_000,
        title="Size cap",
        description="No tree ever has more nodes.",
    )
    max_depth: int = Field(
        default=17,
        ge=1,
        le=30,
        title="Depth cap",
        description="No tree ever has more levels below its top node.",
    )
    superior_share: float = Field(
        default=0.5,
        ge=0.01,
        le=1,
        title="Superior individuals",
        description="The fittest share of each generation, which is mined for frequent subtrees.",
    )

    @model_validator(mode="after")
    def _check_tree_bounds(self) -> Self:
        for lower, upper in ("initial_min_depth", "initial_max_depth"), ("initial_max_depth", "max_depth"):
            if getattr(self, upper) < getattr(self, lower):
                raise InputError(f"should be at least {lower}, which is {getattr(self, lower)}", field=upper)
        self._check_product(MAX_POPULATION_NODES, "population", "max_nodes")
        return self


class EbtSettings(MiningSettings, _BreedingSettings):
    pass


class EbtScSettings(EbtSettings):
    mutation: _Mutation = 0.1


class EbtDcSettings(EbtSettings):
    discount: float = Field(
        default=0.9,
        ge=0,
        le=1,
        title="Discount factor",
        description="Scales the chance that crossover cuts inside a frequent subtree. 1 protects nothing.",
    )


class EbtHcSettings(EbtDcSettings):
    mutation: _Mutation = 0.1
