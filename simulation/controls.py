"""What a game adds so that a person can play and direct it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from simulation.match import Footage, Match
from simulation.recording import Action
from simulation.schema import Json

G = TypeVar("G")
"""The type of the game, which declares this and so cannot be imported here."""


class Controls(ABC, Generic[G]):
    goal: ClassVar[str]
    """What the player is after, in a sentence or two."""
    side_names: ClassVar[tuple[str, str]]
    tick_name: ClassVar[str] = "tick"
    wishes: ClassVar[tuple[str, ...]] = ()
    """In a game that is steered: what a person may ask for at any time, and gets once it is possible."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def offers(self, match: Match, frame: Json, player: int, focus: int | None) -> Json:
        """What the player can do now, for the game's page. `focus` is the id of what they have selected."""

    @abstractmethod
    def accept(self, match: Match, player: int, action: Action, listed: Sequence[Action]) -> Action:
        """The action as it should join `listed`. Raises InputError unless it is feasible now."""

    @abstractmethod
    def skipped(self, footage: Footage, player: int, listed: Sequence[Action]) -> list[tuple[Action, str]]:
        """Those of the actions listed for the footage's ticks that were infeasible, each with the reason."""

    def time_limit(self) -> int | None:
        """The tick at which time runs out, if the player has to plan for it."""
        return None

    def grant(self, match: Match, player: int, wish: str) -> Action | None:
        """The action that fulfils one of `wishes`, if it is possible now and changes anything."""
        return None
