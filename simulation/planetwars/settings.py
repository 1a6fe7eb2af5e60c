"""What a user may change."""

from typing import Literal

from pydantic import Field

from simulation.schema import Schema

CONTEST_TURN_LIMIT, MAX_TURN_LIMIT = 200, 5_000


class PlanetWarsSettings(Schema):
    turn_limit: int = Field(
        CONTEST_TURN_LIMIT,
        ge=1,
        le=MAX_TURN_LIMIT,
        title="Turn limit",
        description="One turn after this, the side with more ships wins. The paper uses 1,000.",
    )
    vocabulary: Literal["paper", "extended", "planning"] = Field(
        "paper",
        title="Vocabulary",
        description="The leaves that evolution builds trees from. A tree that you write may mix them all.",
    )
    fitness: Literal["wins", "paper"] = Field(
        "wins",
        title="Fitness",
        description="'wins' ranks every win above every loss. 'paper' is the authors' score, "
        "in which a slow loss earns about as much as a win.",
    )
