"""How someone plays over whole games, so that a player and a bot can be set side by side."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from simulation.recording import Recording

Group = Literal["Pace", "Survival", "Habits"]
Tallies = Mapping[str, float]
"""Counts by name, which add up over games."""


class Figure(NamedTuple):
    """One tally divided by another."""

    name: str
    title: str
    group: Group
    counted: str
    per: str
    is_share: bool = False

    def of(self, tallies: Tallies) -> float | None:
        """None where there is nothing to divide by, as for ticks a death when nobody died."""
        return tallies.get(self.counted, 0) / tallies[self.per] if tallies.get(self.per) else None


class Places(NamedTuple):
    """Where a player went on one map."""

    map: str
    points: NDArray[np.float64]
    """The x and y of every place that can be reached, downwards from the top left. Neighbours are 1 apart."""
    visits: NDArray[np.float64]


ACTIONS_A_MINUTE = Figure("actions_a_minute", "Actions a minute", "Pace", "actions", "minutes")
TICKS_A_GAME = Figure("ticks_a_game", "Ticks a game", "Survival", "ticks", "games")
POINTS_A_TICK = Figure("points_a_tick", "Points a tick", "Pace", "points", "ticks")


class _Game(Protocol):
    has_winner: ClassVar[bool]
    ticks_per_second: ClassVar[int]


G = TypeVar("G", bound=_Game)


class Style(Generic[G]):
    """What any game can tell. A game that knows its players' habits extends it."""

    def figures(self, game: G) -> Sequence[Figure]:
        return [*([] if game.has_winner else [POINTS_A_TICK]), ACTIONS_A_MINUTE, TICKS_A_GAME]

    def tallies(self, game: G, recording: Recording, side: int) -> Tallies:
        """`game` has the recording's rules and maps."""
        ticks = recording.result.ticks
        return {
            "games": 1,
            "ticks": ticks,
            "minutes": ticks / game.ticks_per_second / 60,
            "points": recording.result.score or 0,
            "actions": len(recording.players[side - 1].actions),
        }

    def places(self, game: G, recording: Recording, side: int) -> list[Places]:
        """For each map of the recording on which there was play."""
        return []


def added(tallies: Iterable[Tallies]) -> Tallies:
    totals: dict[str, float] = defaultdict(float)
    for each in tallies:
        for name, count in each.items():
            totals[name] += count
    return dict(totals)
