"""The settings that all tuners have."""

from typing import Annotated, Literal

from pydantic import Field

from evolution.search import SearchSettings

Population = Annotated[
    int, Field(ge=4, le=500, title="Population", description="Parameter vectors in a generation.")
]
Generations = Annotated[
    int, Field(ge=1, le=10_000, title="Generations", description="A finished run can be extended.")
]
AtlOpponent = Annotated[
    Literal["strict", "tolerant"],
    Field(
        title="Recorded opponent",
        description="When one of its actions has become infeasible: strict ends the game, tolerant skips it.",
    ),
]

ONLY_FOR_MIMICKING = ("atl_opponent",)
ONLY_FOR_WINNING = ("games", "goal")


class TunerSettings(SearchSettings):
    games: int = Field(
        default=20,
        ge=1,
        le=10_000,
        title="Games per vector",
        description="Games that each parameter vector plays. More give a steadier fitness.",
    )
    goal: Literal["score", "wins"] = Field(
        default="score",
        title="Goal",
        description="What to maximise: the mean score, or the share of games won, with a draw as half.",
    )
    atl_opponent: AtlOpponent = "tolerant"
