"""What a learning run is asked to agree with, as plain data. It holds no recording, and so no tree."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np

from evolution.objectives.mimicking import MimicTask
from simulation.observing import Choices, Intents
from simulation.schema import Json, Schema

_Counts = list[list[int]]


class Observed(Schema):
    """A game, or a part of one. The counts have a row for each of `situations`, and a column an intent."""

    name: str
    held_out: bool
    situations: list[int]
    decisions: _Counts
    """The ticks with a real choice."""
    agreed: _Counts
    """Those of them on which the intent leads to the player's move."""
    slips: _Counts
    """The other ticks on which it does not, as when it stands still at a corner."""

    @classmethod
    def counted(cls, name: str, held_out: bool, choices: Choices) -> Self:
        situations, rows = np.unique(choices.situations, return_inverse=True)
        _, agrees, counts = choices
        totals = np.zeros((len(situations), 3, agrees.shape[1]), np.int64)
        np.add.at(totals, rows, np.stack([counts, counts & agrees, ~counts & ~agrees], axis=1))
        decisions, agreed, slips = totals.swapaxes(0, 1).tolist()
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
    sources: tuple[Observed, ...]
    player_scores: list[float]
    """Empty in a duel."""
    seen: Json = None
    """What the game's observer needs to know the situations again."""

    def title(self, who: str) -> str:
        return f"learning from {self.player}"

    def part(self, *, held_out: bool) -> list[Observed]:
        return [each for each in self.sources if each.held_out == held_out]


class Evidence:
    """Some sources added up."""

    def __init__(self, sources: Sequence[Observed]) -> None:
        self.situations, rows = np.unique(np.concatenate([each.situations for each in sources]), False, True)
        counts = np.concatenate([np.stack([each.decisions, each.agreed, each.slips], 2) for each in sources])
        self.counts = np.zeros((len(self.situations), *counts.shape[1:]), np.int64)
        """By situation and intent: the decisions, those agreed on, and the slips."""
        np.add.at(self.counts, rows, counts)

    def tally(self, intents: Intents | int) -> list[int]:
        """The three counts of a tree with these intents, or of a player who always has the one."""
        chosen = intents if isinstance(intents, int) else intents[self.situations]
        totals: list[int] = self.counts[np.arange(len(self.counts)), chosen].sum(axis=0).tolist()
        return totals
