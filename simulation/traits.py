"""Features of a whole game that tell one personality from another, such as the time of the first attack."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from simulation.game import Game, Outcomes, Scenarios
from simulation.schema import Schema
from simulation.style import Style
from simulation.trees import Program

TraitValues = NDArray[np.float64]
"""A row for each game, and a column for each trait."""


class Trait(Schema):
    name: str
    title: str
    span: tuple[float, float] | None = None
    """The values that bots usually have. Without it, a map stretches to those that it meets."""
    is_share: bool = False
    comparisons: tuple[str, str]
    """For a low value and a high one, as in "it attacks earlier than most"."""
    labels: tuple[str, str]
    """The same in a word, for a bot's name."""
    phrase: str = "{}"
    """Words around a value."""
    never: tuple[float, str] | None = None
    """The value of a game in which it never happened, and a sentence to say so."""

    def text(self, value: float) -> str:
        return value_text(value, self.is_share)


def value_text(value: float, is_share: bool) -> str:
    if is_share:
        return f"{value:.0%}"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


class TraitStyle(Style[Game], ABC):
    """For a game that has traits of its own. Any other offers the means of its features."""

    traits: ClassVar[tuple[Trait, ...]]
    """The first two make its usual map."""

    @abstractmethod
    def play_with_traits(
        self, game: Game, program: Program, scenarios: Scenarios
    ) -> tuple[Outcomes, TraitValues]: ...
