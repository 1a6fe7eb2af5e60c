"""Choosing a few bots that lie far apart on the map, optionally all of one strength."""

from collections.abc import Sequence
from math import dist
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from evolution.arena.spec import MAX_PLAYERS
from evolution.objectives.personality import check_strength
from evolution.rosters.personalities import Bot, Personalities
from simulation.errors import quoted
from simulation.schema import Schema

MAX_ROSTER = MAX_PLAYERS
_NEAR_WIN_RATE, _NEAR_SCORE = 0.1, 0.15
"""Bots are of one strength within these points of it, or within this share of a score."""


class Wish(Schema):
    size: int = Field(default=6, ge=1, le=MAX_ROSTER)
    strength: float | Literal["same"] | None = None
    """With "same", the highest that enough bots share. By default the run's, or else any high one."""

    @field_validator("strength", mode="before")
    @classmethod
    def _read_strength(cls, value: object) -> object:
        if value is None or value in ("", "same"):
            return value or None
        try:
            if isinstance(value, int | float | str) and abs(number := float(value)) <= 10**15:
                return number
        except (ValueError, OverflowError):
            pass
        raise ValueError(f"should be a number or 'same', not {quoted(value)}")

    def settings(self) -> dict[str, float]:
        """For a new run, so that it aims at the strength."""
        return {"strength": self.strength} if isinstance(self.strength, float) else {}


class Roster(NamedTuple):
    bots: list[Bot]
    notices: list[str]
    """Where it is not what was wished."""


def choose(personalities: Personalities, wish: Wish) -> Roster:
    """Bots that left their place in unseen games are taken only if there are too few others."""
    everyone, notices = personalities.bots, []
    steady = [each for each in everyone if each.stays is not False]
    bots = sorted(steady if len(steady) >= wish.size else everyone, key=lambda each: -each.strength)
    if len(bots) < wish.size:
        notices.append(f"The map has only {len(bots)} of the {wish.size} bots that were asked for.")
    size = min(wish.size, len(bots))
    wanted = personalities.map.aim if wish.strength is None else wish.strength
    if wanted is None:
        weakest = bots[max(size, len(bots) // 2) - 1].strength
        return Roster(_far_apart([each for each in bots if each.strength >= weakest], size), notices)
    is_win_rate = personalities.map.is_win_rate
    if isinstance(wanted, str):
        counts = [(min(len(_near(bots, each.strength, is_win_rate)), size), each.strength) for each in bots]
        strength = max(counts)[1]
    else:
        check_strength(strength := wanted, is_win_rate)
    nearest = sorted(bots, key=lambda each: abs(each.strength - strength))
    near = _near(nearest, strength, is_win_rate)
    chosen = _far_apart(nearest[: max(len(near), size)], size)
    if len(near) < size:
        text, strengths = personalities.strength_text, [each.strength for each in chosen]
        notices.append(
            f"Too few bots are near a strength of {text(strength)}, so these are the nearest, from "
            f"{text(min(strengths))} to {text(max(strengths))}."
            + " A run that is given a strength aims at it."
            * (strength != personalities.map.aim)
        )
    return Roster(chosen, notices)


def _near(bots: Sequence[Bot], strength: float, is_win_rate: bool) -> list[Bot]:
    reach = _NEAR_WIN_RATE if is_win_rate else _NEAR_SCORE * abs(strength)
    return [each for each in bots if abs(each.strength - strength) <= reach + 1e-9]


def _far_apart(bots: Sequence[Bot], size: int) -> list[Bot]:
    """The first, and then each time the one that is furthest from all those chosen."""
    chosen, left = [bots[0]], list(bots[1:])
    while len(chosen) < size:
        chosen.append(max(left, key=lambda bot: min(dist(bot.cell, each.cell) for each in chosen)))
        left.remove(chosen[-1])
    return sorted(chosen, key=lambda each: each.cell)
