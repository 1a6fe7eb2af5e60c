"""The few settings of `studio`. A budget is all that most runs need."""

from typing import Literal

from pydantic import Field

from evolution.search import SearchSettings
from evolution.variation.mining.settings import MiningSettings


class _RaceSettings(SearchSettings):
    population: int = Field(
        default=48, ge=2, le=2_000, title="Population", description="Trees that start each generation's race."
    )
    games: int = Field(
        default=64,
        ge=1,
        le=10_000,
        title="Games per tree",
        description="The most games that a tree plays in a generation. Most drop out after a few.",
    )
    max_nodes: int = Field(
        default=40, ge=8, le=1_000, title="Size cap", description="No tree ever has more nodes."
    )
    start_from: Literal["random", "built_in"] = Field(
        default="random",
        title="Start from",
        description="Random trees alone, or also the game's built-in trees that fit the size cap.",
    )


class StudioSettings(MiningSettings, _RaceSettings):
    pass
