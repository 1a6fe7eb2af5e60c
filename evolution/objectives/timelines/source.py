"""A gameplay to mimic, as plain data."""

from typing import Annotated, Literal

from pydantic import Field

from simulation.recording import Action, Seed
from simulation.schema import Schema


class Source(Schema):
    """One gameplay to mimic, with all that is needed to play in that player's place."""

    name: str
    timeline: list[list[int | float]]
    ticks: Annotated[int, Field(ge=1)]
    finished: bool
    """If not, the evaluated game stops at the same tick."""
    seed: Seed
    map: int
    side: Literal[1, 2]
    opponent_actions: list[Action] | None
    """None to play against the run's opponent."""
    held_out: bool
    """Whether it is kept from the search, to test the result on."""
    recorded: tuple[list[Action], list[Action]] | None = None
    """The player's actions and their opponent's, from a recording of a game whose style can be matched."""
