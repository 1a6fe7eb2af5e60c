"""The recording format: all that is needed to replay one game, and nothing derived."""

import gzip
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StrictFloat, StrictInt, StrictStr

from simulation.chance import MAX_SEED
from simulation.files import MAX_MAP_FILES, MapFile
from simulation.schema import Json, Schema

Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]


class Action(NamedTuple):
    """One entry of an Action Time-List. `tick` counts the ticks played before it."""

    tick: Annotated[StrictInt, Field(ge=0)]
    name: str
    args: tuple[StrictInt | StrictFloat | StrictStr, ...] = ()


class Player(Schema):
    name: Annotated[str, Field(max_length=255)]
    kind: Literal["tree", "bot", "human", "scripted", "imported"]
    tree: str | None = None
    """The text of the tree that played, if one did."""
    actions: list[Action] = []


class Result(Schema):
    ticks: Annotated[int, Field(ge=0)]
    score: int | float | None = None
    winner: Literal[0, 1, 2] | None = None
    """0 is a draw; None, a game that has no winner or has not ended."""


class Checkpoint(NamedTuple):
    """The game's `Match.checks` after `tick` ticks, so that a wrong replay is caught near its cause."""

    tick: int
    values: tuple[int, ...]


class Recording(Schema):
    format: Literal["bt-studio-recording"] = "bt-studio-recording"
    version: Literal[1, 2] = 1
    """2 only for a game whose actions have real numbers among their arguments."""
    game: str
    settings: dict[str, Json]
    maps: Annotated[tuple[MapFile, ...], Field(min_length=1, max_length=MAX_MAP_FILES)]
    seed: Seed
    players: Annotated[list[Player], Field(min_length=2, max_length=2)]
    chance: list[Action] = []
    """The world's chance events."""
    checkpoints: list[Checkpoint] = []
    result: Result

    def with_player(self, side: int, **changes: str) -> Self:
        """A copy in which one side has another `name` or `kind`."""
        players = list(self.players)
        players[side - 1] = players[side - 1].model_copy(update=changes)
        return self.model_copy(update={"players": players})

    def without_trees(self) -> Self:
        """The actions alone replay a game."""
        players = [each.model_copy(update={"tree": None}) for each in self.players]
        return self.model_copy(update={"players": players})

    def to_bytes(self, *, gzipped: bool = False) -> bytes:
        data = self.model_dump_json(exclude_none=True).encode()
        return gzip.compress(data, compresslevel=6, mtime=0) if gzipped else data
