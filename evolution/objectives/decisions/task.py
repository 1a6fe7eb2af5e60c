"""What a learning run is asked to agree with, as plain data. It holds no tree of the player's."""

from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from evolution.objectives.mimicking import MimicTask
from simulation.observing import Choices
from simulation.schema import Json, Schema

_Counts = list[list[int]]
_Position = Annotated[int, Field(ge=0)]


class Span(NamedTuple):
    """Some ticks of one of the recordings that the observer has seen."""

    number: _Position
    start: _Position
    stop: _Position

    @property
    def ticks(self) -> range:
        return range(self.start, self.stop)


def counts_of(choices: Choices) -> NDArray[np.bool_]:
    """By tick and intent: whether it is a decision, one that is agreed on, or a slip."""
    _, agrees, counts = choices
    return np.stack([counts, counts & agrees, ~counts & ~agrees], axis=2)


class Observed(Schema):
    """A game, or a part of one: a span to replay, or counts with a row a situation and a column an intent."""

    name: str
    held_out: bool
    span: Span | None = None
    situations: list[int] = []
    decisions: _Counts = []
    """The ticks with a real choice."""
    agreed: _Counts = []
    """Those of them on which the intent leads to the player's move."""
    slips: _Counts = []
    """The other ticks on which it does not, as when it stands still at a corner."""

    @classmethod
    def counted(cls, name: str, held_out: bool, choices: Choices) -> Self:
        situations, rows = np.unique(choices.situations, return_inverse=True)
        totals = np.zeros((len(situations), choices.agrees.shape[1], 3), np.int64)
        np.add.at(totals, rows, counts_of(choices))
        decisions, agreed, slips = np.moveaxis(totals, 2, 0).tolist()
        return cls(
            name=name,
            held_out=held_out,
            situations=situations.tolist(),
            decisions=decisions,
            agreed=agreed,
            slips=slips,
        )


class Learning(MimicTask):
    objective: Literal["agreement"] = "agreement"
    player: str
    """Words for the gameplays."""
    names: tuple[str, ...] = ()
    """Those of the gameplays that spans refer to."""
    sources: tuple[Observed, ...]
    player_scores: list[float]
    """Empty in a duel."""
    seen: Json = None
    """What the game's observer needs to know the situations again."""

    def title(self, who: str) -> str:
        return f"learning from {self.player}"

    def part(self, *, held_out: bool) -> list[Observed]:
        return [each for each in self.sources if each.held_out == held_out]
