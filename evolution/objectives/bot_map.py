"""A map of personalities as plain data: stored with each generation, and tested when the run ends."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Annotated, Self

from pydantic import Field, model_validator

from simulation.schema import Schema
from simulation.traits import Trait

MAX_CELLS_A_SIDE = 12

Cell = tuple[int, int]
"""Across and up, from 0."""


class Axis(Schema):
    """A value beyond an end counts in the cell at that end."""

    cells: Annotated[int, Field(ge=2, le=MAX_CELLS_A_SIDE)]
    low: float
    high: float
    least: float
    most: float
    """Of all the trees that were tried."""

    @classmethod
    def fitted(cls, trait: Trait, cells: int, least: float, most: float) -> Self:
        """Without a span of its own, it has round ends, which therefore seldom move."""
        step = 10.0 ** floor(log10((most - least) / 2)) if _differ(least, most) else 0
        ends = (floor(least / step) * step, ceil(most / step) * step) if step else (least, least)
        low, high = trait.span or ends
        return cls(cells=cells, low=low, high=high, least=least, most=most)

    @property
    def varies(self) -> bool:
        return _differ(self.least, self.most)

    def place(self, value: float) -> int:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0
        return min(max(floor(share * self.cells), 0), self.cells - 1)


def _differ(least: float, most: float) -> bool:
    """By more than a mean's rounding."""
    return most - least > 1e-9 * max(abs(least), abs(most), 1e-9)


def cell_of(axes: Sequence[Axis], values: Sequence[float]) -> Cell:
    return axes[0].place(values[0]), axes[1].place(values[1])


class Figures(Schema):
    """One bot's means."""

    games: int
    strength: float
    values: Annotated[tuple[float, ...], Field(min_length=2)]
    """Of the map's traits."""


class BotMap(Schema):
    traits: Annotated[tuple[Trait, ...], Field(min_length=2)]
    """The first two are those of the axes."""
    axes: tuple[Axis, Axis]
    is_win_rate: bool
    """Whether a strength is a share of wins. Otherwise it is a mean score."""
    aim: float | None = None
    """The strength that the run was given."""
    bots: Annotated[tuple[Figures, ...], Field(min_length=1)]
    """For each individual of the generation. No two share a cell."""

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if any(len(each.values) != len(self.traits) for each in self.bots):
            raise ValueError("should have a value of each feature for each bot")
        return self


class MapTest(Schema):
    """The bots of one generation, in games that the search never saw."""

    generation: int
    """From 1."""
    unseen_bots: tuple[Figures, ...]
