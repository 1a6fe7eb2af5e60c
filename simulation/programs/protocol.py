"""The lines that a program sends."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, field_validator

from simulation.files import MAX_MAP_FILES
from simulation.kit.outline import MAX_TICKS
from simulation.schema import Schema
from simulation.trees.expressions import IDENTIFIER
from simulation.trees.kernel import LARGEST_VALUE, MAX_ARGS
from simulation.trees.kinds import LARGEST_NUMBER
from simulation.trees.text import NAME_PATTERN

FORMAT = "bt-studio-program"
VERSION = 1
MOST_AGENTS = 1_000

_Word = Annotated[str, Field(pattern=rf"^{NAME_PATTERN}$", max_length=100)]
_Identifier = Annotated[str, Field(pattern=rf"^{IDENTIFIER}$", max_length=100)]
_Label = Annotated[str, Field(min_length=1, max_length=100)]
_Bound = Annotated[float, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
_Size = Annotated[float, Field(gt=0)]
_Number = Annotated[float, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]


class DeclaredArgument(Schema):
    name: _Identifier
    type: Literal["bool", "int", "real", "choice"]
    low: _Bound = 0
    high: _Bound = 1
    default: _Bound = 0
    words: list[_Word] = []


class DeclaredLeaf(Schema):
    name: _Word
    kind: Literal["condition", "action"]
    help: str = ""
    memory: Annotated[int, Field(ge=0, le=100)] = 0
    arguments: Annotated[list[DeclaredArgument], Field(max_length=MAX_ARGS)] = []


class DeclaredKey(Schema):
    name: _Identifier
    type: Literal["bool", "int", "real"]
    help: str = ""
    output: tuple[_Bound, _Bound, _Bound] | None = None
    """For a part of the move: its least, greatest and resting value."""


class DeclaredTree(Schema):
    name: _Word
    text: str


class Declaration(Schema):
    """The first line."""

    format: Literal["bt-studio-program"]
    version: int
    title: _Label
    players: Literal[1, 2] = 1
    tick_limit: Annotated[int, Field(ge=1, le=MAX_TICKS)] = 1_000
    ticks_per_second: Annotated[int, Field(ge=1, le=1_000)] = 10
    repeats: bool = True
    agent_noun: Annotated[str, Field(max_length=30)] = ""
    size: tuple[_Size, _Size] = (100, 100)
    levels: Annotated[list[_Label], Field(max_length=MAX_MAP_FILES)] = []
    trees: list[DeclaredTree] = []
    features: Annotated[list[_Identifier], Field(max_length=100)] = []
    leaves: Annotated[list[DeclaredLeaf], Field(max_length=1_000)] = []
    keys: Annotated[list[DeclaredKey], Field(max_length=256)] = []

    @field_validator("version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if version != VERSION:
            raise ValueError(
                f"it speaks version {version} of the protocol, and this studio version {VERSION}"
            )
        return version


class _Line(BaseModel):
    """There are many, so they do without a Schema's slower checks."""

    model_config = ConfigDict(extra="forbid")


class Thought(_Line):
    """One agent's tick."""

    player: Literal[0, 1]
    agent: Annotated[int, Field(ge=0, lt=MOST_AGENTS)] = 0
    keys: list[_Number] = []
    """The game's: each input as the tree found it, and each output as it left it."""
    acted: list[int] = []
    """The rows of the actions that did not fail."""
    log: list[_Number] = []
    blackboard: list[_Number] = []


class Frame(_Line):
    figures: list[list[_Number]]
    """For each player, the score and then the declared features."""
    agents: list[Thought] = []
    shapes: list[
        tuple[Literal["rect"], _Number, _Number, _Number, _Number, str]
        | tuple[Literal["circle"], _Number, _Number, _Number, str]
        | tuple[Literal["line"], _Number, _Number, _Number, _Number, _Number, str]
        | tuple[Literal["text"], _Number, _Number, str, _Number, str]
    ] = []


class Ending(_Line):
    seed: int
    ticks: Annotated[int, Field(ge=1)]
    over: bool
    """As against stopped by the request's `ticks`."""
    scores: list[_Number]


class Played(NamedTuple):
    ending: Ending
    frames: list[Frame]
    """If asked for: before the first tick, after every so many, and after the last."""
