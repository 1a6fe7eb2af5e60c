"""A league as plain data. A run's checkpoint holds it, and its page shows it."""

from typing import Literal

from pydantic import Field

from evolution.rivals import Rival
from simulation.schema import Schema

MAX_MEMBERS = 32

Table = dict[str, dict[str, float]]
"""A payoff is the share won, with a draw as half. In a game without a winner, it is the mean score."""


class Member(Rival):
    kind: Literal["fixed", "champion", "counter"]
    joined: int
    """The generation after which it did."""


class Review(Schema):
    generation: int
    shares: dict[str, float]
    """How often the result plays as each of these members."""
    payoffs: dict[str, float]
    """The result's, against each fixed opponent."""
    worst: float
    """Its lowest against any member."""
    countered: float | None
    """The last result's payoff against the counter-bot that was evolved to beat it."""
    opponents: list[str]
    """Whom the next champion trains against. Each entry has an equal share of the games."""
    fitness: float = 0
    score: float = 0
    """The result's, against those."""


class League(Schema):
    members: list[Member] = Field(max_length=MAX_MEMBERS)
    table: Table = {}
    """For each member that the result could play as, its payoff against each opponent."""
    reviews: list[Review] = []
