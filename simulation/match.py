"""One game in progress, as any game offers it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.recording import Action, Result
from simulation.schema import Json
from simulation.trees import Program
from simulation.trees.kernel import Memory

WORLD = 0
"""Stands beside players 1 and 2 as the author of chance events."""


@dataclass(frozen=True)
class Seat:
    """Who plays one side: an Action Time-List, else a tree, else one of the game's bots."""

    bot: str | None = None
    program: Program | None = None
    """Beside `actions`, the tree is shown every state but does not act."""
    actions: Sequence[Action] | None = None
    strict: bool = True
    """Whether an infeasible one of `actions` is an error. Otherwise it is skipped."""


class Conversation(ABC):
    """With a program that plays one side of one game, in lines of text."""

    @abstractmethod
    def ask(self, request: str, last_line: str) -> list[str]:
        """Its answer, up to `last_line`. Raises InputError if it gives none."""

    @abstractmethod
    def fail(self, place: str, cause: str) -> None:
        """Note why it forfeits. Raises InputError if it has never answered at all."""

    @abstractmethod
    def end(self) -> None: ...


class Event(NamedTuple):
    """A moment worth a mark on the seek bar. `tick` is that of the first frame that shows it."""

    tick: int
    kind: str
    label: str


class Footage(ABC):
    """What happened over some consecutive ticks. Each view has an entry for the state after each tick."""

    @abstractmethod
    def frames(self) -> list[Json]: ...

    def states(self) -> Json:
        """What tells these ticks from any others, whichever file they were read from."""
        return self.frames()

    @abstractmethod
    def features(self, player: int) -> NDArray[np.float64]:
        """One row a tick, one column for each of `Game.features`."""

    def agents(self, player: int) -> list[int]:
        """Those for which the player's tree was ticked, each with its own memory, by first appearance."""
        return [0]

    @abstractmethod
    def memories(self, player: int, agent: int = 0) -> Memory:
        """One row a tick: the agent's memory after its tree chose, or zeros if it was not ticked."""

    @abstractmethod
    def actions(self, player: int) -> list[Action]:
        """What a player, or the WORLD, did."""

    @abstractmethod
    def events(self) -> list[Event]: ...


class Match(ABC):
    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def result(self) -> Result:
        """How the game stands now."""

    @abstractmethod
    def checks(self) -> Mapping[str, int]:
        """A few named values of the state, which recordings keep as checkpoints."""

    @abstractmethod
    def frame(self) -> Json:
        """What the game's renderer needs, with `Game.scene`, to draw the present state."""

    @abstractmethod
    def legal_actions(self, player: int) -> list[Action]: ...

    @abstractmethod
    def post(self, player: int, action: Action) -> None:
        """Add to the Action Time-List of a seat that has one."""

    @abstractmethod
    def advance(self, ticks: int) -> Footage:
        """Play up to `ticks` ticks. Raises InputError at a listed action that cannot be played."""

    @abstractmethod
    def consult(self, player: int, program: Program, memory: Memory) -> list[Action]:
        """What any tree would do now in that player's place. The game does not change."""

    @abstractmethod
    def save(self) -> bytes:
        """The whole state, with the trees' memories, for `restore` on this match."""

    @abstractmethod
    def restore(self, saved: bytes) -> None: ...

    def state_size(self) -> int:
        """Bytes, with the trees' memories."""
        return len(self.save())

    def take_up(self, saved: bytes) -> None:
        """Go on from the state of a match that had the same trees, but in which everyone followed a list."""
        self.restore(saved)
