"""The settings that all tuners have."""

from typing import Annotated

from pydantic import Field

from evolution.search import SearchSettings

Population = Annotated[
    int, Field(ge=4, le=500, title="Population", description="Parameter vectors in a generation.")
]
Generations = Annotated[
    int, Field(ge=1, le=10_000, title="Generations", description="A finished run can be extended.")
]


class TunerSettings(SearchSettings):
    games: int = Field(
        default=20,
        ge=1,
        le=10_000,
        title="Games per vector",
        description="Games that each parameter vector plays. More give a steadier fitness.",
    )
