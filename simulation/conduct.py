"""What a player does, beyond the counts of a timeline: the part of a style that a search can match."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.style import Style
from simulation.trees import Program

if TYPE_CHECKING:
    from simulation.game import Game, ListedPlayer, Outcomes, Scenarios, Timeline


class Conduct(NamedTuple):
    """One player's, in one game."""

    ticks: NDArray[np.int32]
    """Of each action."""
    types: NDArray[np.int32]
    """Of each action, as a position in `MatchableStyle.actions`."""
    visits: NDArray[np.float64]
    """To each of the map's `MatchableStyle.points`."""


class Guesses(NamedTuple):
    """A tree's, for each action of a player whose game it watched."""

    agreement: NDArray[np.float64]
    """From 0 for another type of action or none, to 1 for the very same action."""
    lateness: NDArray[np.int64]
    """By how many ticks the tree would have acted later. Below 0 if sooner."""


class MatchableStyle(Style["Game"], ABC):
    """For a game that can tell a tree's conduct about as fast as it plays."""

    actions: Sequence[str]
    """The types of action."""

    @abstractmethod
    def points(self, game: "Game", map_index: int) -> NDArray[np.float64]:
        """As in `Places`."""

    @abstractmethod
    def play(
        self, game: "Game", player: "Program | ListedPlayer", scenario: "Scenarios"
    ) -> tuple["Outcomes", "Timeline", Conduct]:
        """`Game.play_with_timelines` for one game, with the player's conduct."""

    @abstractmethod
    def guesses(
        self, game: "Game", program: Program, player: "ListedPlayer", scenario: "Scenarios"
    ) -> Guesses:
        """`player` plays one game on the tree's side, and the tree takes each action for its own."""
