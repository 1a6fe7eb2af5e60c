"""What a tuning run is asked to do, as plain data."""

from typing import Annotated, Literal

from pydantic import Field

from simulation.recording import Action, Seed
from simulation.schema import Schema
from simulation.tempo import Tempo

MAX_SOURCES = 50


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


class Tuning(Schema):
    tree: str
    tree_name: str = "tree"
    limits: dict[str, str] = {}
    """By parameter: one value to fix it at, `LOW..HIGH`, or some of its choices with commas between."""
    sources: tuple[Source, ...] = ()
    """Without any, the run maximises score or wins."""
    tempo: Tempo | None = None
    """The player's, if it was written into the tree."""
