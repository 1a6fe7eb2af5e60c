"""Difficulty as plain data: what a run knows so far, and what it reports."""

from typing import Literal

from evolution.objectives.difficulty.lapses import Sample
from evolution.rounding import percent, score_text
from simulation.schema import Schema


class Candidate(Schema):
    """A tree whose lapses make every level."""

    tree: str
    samples: list[Sample]
    activity: float = 1
    """Of its easiest level: its actions, as a share of the baseline's."""
    disorder: float = 0
    """By how much its levels fall short of clearly beating the next easier ones."""


class Calibration(Schema):
    reviews: int = 0
    aim: float
    """The win rate or the score that the search is after."""
    chosen: Candidate | None = None


class Level(Schema):
    """One bot in unseen games."""

    number: int
    """From 1, the easiest."""
    target: float
    reached: float
    """The share won, or the mean score."""
    is_met: bool
    games: int
    score: float
    ticks: float
    """A game's mean length."""
    activity: float
    """Its actions a tick, as a share of the baseline's."""
    lapses: float
    """The share of ticks that it lets pass."""
    tree: str


class Ladder(Schema):
    measure: Literal["win_rate", "score"]
    levels: list[Level]

    def figure(self, value: float) -> str:
        return f"{percent(value)}%" if self.measure == "win_rate" else score_text(value)

    def misses(self) -> list[str]:
        return [
            f"{self.figure(each.target)} was not reached: the nearest result is {self.figure(each.reached)}."
            for each in self.levels
            if not each.is_met
        ]
