"""What a game adds so that a person can play and direct it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from simulation.errors import InputError, known_name
from simulation.match import Footage, Match
from simulation.recording import Action
from simulation.schema import Json

G = TypeVar("G")
"""The type of the game, which declares this and so cannot be imported here."""


class Controls(ABC, Generic[G]):
    goal: ClassVar[str]
    """What the player is after, in a sentence or two."""
    side_names: ClassVar[tuple[str, ...]]
    tick_name: ClassVar[str] = "tick"
    wishes: ClassVar[tuple[str, ...]] = ()
    """In a game that is steered: what a person may ask for at any time, and gets once it is possible."""
    holds_wishes: ClassVar[bool] = False
    """Whether a wish is granted on every tick until another replaces it. The empty one asks for nothing."""
    may_block: ClassVar[bool] = False
    """Whether the game runs in another process, which may be slow to answer."""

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

    def read_wish(self, wish: str) -> str:
        if not self.wishes:
            raise InputError("this game is not steered")
        return known_name("wish", wish, self.wishes)

    def grant(self, match: Match, player: int, wish: str) -> list[Action]:
        """The actions that fulfil a wish, if they are possible now and change anything."""
        return []

    def adds_to(self, wish: str, later: str) -> bool:
        """Whether a wish that is replaced before any tick should still get one, as a tap on a key does."""
        return False
