"""What a page may ask of its game, and how often."""

import time
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictFloat, StrictInt, StrictStr

from simulation.errors import InputError, unknown
from simulation.schema import Schema

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
MESSAGES_A_SECOND = 100
_LONGEST_MESSAGE = 500

_Count = Annotated[StrictInt, Field(ge=0, le=2**53)]
_Player = Annotated[StrictInt, Field(ge=1, le=2)]


class Command(Schema):
    type: str


class _Envelope(Command):
    model_config = ConfigDict(extra="ignore")


class Switch(Command):
    type: Literal["play", "pause", "save"]


class Speed(Command):
    speed: Annotated[float, Field(ge=SPEEDS[0], le=SPEEDS[-1])]


class Seek(Command):
    tick: _Count


class Cut(Command):
    tick: _Count


class Steer(Command):
    wish: str


class Focus(Command):
    """The side that the page is commanding, and what it has selected."""

    player: _Player
    entity: _Count | None = None


class _AboutAction(Command):
    player: _Player
    tick: _Count
    name: str
    args: tuple[StrictInt | StrictFloat | StrictStr, ...] = ()


class Post(_AboutAction):
    """`tick` is the one that the person was looking at. The action is given at the present one."""


class Delete(_AboutAction):
    pass


class Undo(Command):
    """Of the latest deletion."""


Edit = Seek | Cut | Post | Delete | Undo
"""Those that may have to follow the lists again."""

_COMMANDS: dict[str, type[Command]] = {
    **dict.fromkeys(("play", "pause", "save"), Switch),
    **{each.__name__.lower(): each for each in (Speed, Seek, Cut, Steer, Focus, Post, Delete, Undo)},
}


def read_command(text: str | None) -> Command:
    if text is None or len(text) > _LONGEST_MESSAGE:
        raise InputError(f"a message should be JSON text of at most {_LONGEST_MESSAGE} characters")
    kind = _Envelope.checked_json(text).type
    if kind not in _COMMANDS:
        raise InputError(unknown("type", kind, _COMMANDS), field="type")
    return _COMMANDS[kind].checked_json(text)


class Allowance:
    """A token bucket that holds one second's messages."""

    def __init__(self) -> None:
        self._left = float(MESSAGES_A_SECOND)
        self._counted_at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(MESSAGES_A_SECOND, self._left + (now - self._counted_at) * MESSAGES_A_SECOND)
        self._counted_at = now
        if self._left < 1:
            raise InputError(f"too many messages: at most {MESSAGES_A_SECOND} a second are read")
        self._left -= 1
