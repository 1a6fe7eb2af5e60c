"""Frames, features, actions and events, read off the turns that a match played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.match import WORLD, Event, Footage
from simulation.recording import Action
from simulation.schema import Json
from simulation.trees.kernel import Memory

FEATURES = ("planets", "growth", "ships_landed", "ships_flying", "fleets")
TALLIES = ("count", "production", "landed", "flying", "fleets")
"""The fields of a GAME that hold the FEATURES."""
SEND, FORFEIT = "send", "forfeit"


class Fleet(NamedTuple):
    owner: int
    ships: int
    source: int
    target: int
    trip: int
    landing: int
    """The turns played once it has landed."""


class Position(NamedTuple):
    """The game after `turn` turns."""

    turn: int
    owners: list[int]
    ships: list[int]
    fleets: list[Fleet]

    def fleet_rows(self) -> list[tuple[int, ...]]:
        """As the contest lists them: with the turns left in place of the landing."""
        return [(*fleet[:-1], fleet.landing - self.turn) for fleet in self.fleets]

    def traffic(self) -> list[tuple[tuple[int, ...], int]]:
        """The ships in flight, however their orders were split or sorted."""
        ships: Counter[tuple[int, ...]] = Counter()
        for fleet in self.fleets:
            ships[fleet.owner, fleet.source, fleet.target, fleet.landing] += fleet.ships
        return sorted(ships.items())


class Turn(NamedTuple):
    before: Position
    after: Position
    actions: Sequence[list[Action]]
    tallies: list[list[int]]
    memories: Sequence[Memory]
    """These three have an entry for each player. Memories have a row a planet, cut where all traces end."""


def frame_of(position: Position, map_index: int) -> Json:
    fleets = position.fleet_rows()
    return {"map": map_index, "owners": position.owners, "ships": position.ships, "fleets": fleets}


@dataclass
class PlanetWarsFootage(Footage):
    map_index: int
    memory_sizes: Sequence[int]
    turns: list[Turn]

    def frames(self) -> list[Json]:
        return [frame_of(turn.after, self.map_index) for turn in self.turns]

    def states(self) -> Json:
        return [(turn.after.owners, turn.after.ships, turn.after.traffic()) for turn in self.turns]

    def features(self, player: int) -> NDArray[np.float64]:
        rows = [turn.tallies[player - 1] for turn in self.turns]
        return np.array(rows, np.float64).reshape(-1, len(FEATURES))

    def agents(self, player: int) -> list[int]:
        held = (enumerate(turn.before.owners) for turn in self.turns)
        return list({planet: None for owners in held for planet, owner in owners if owner == player})

    def memories(self, player: int, agent: int = 0) -> Memory:
        rows = np.zeros((len(self.turns), self.memory_sizes[player - 1]))
        for row, turn in zip(rows, self.turns, strict=True):
            if turn.before.owners[agent] == player:
                kept = turn.memories[player - 1][agent]
                row[: len(kept)] = kept
        return rows

    def actions(self, player: int) -> list[Action]:
        return [] if player == WORLD else [each for turn in self.turns for each in turn.actions[player - 1]]

    def events(self) -> list[Event]:
        return [
            _capture(turn.after.turn, planet, before, after)
            for turn in self.turns
            if turn.before.owners != turn.after.owners
            for planet, (before, after) in enumerate(zip(turn.before.owners, turn.after.owners, strict=True))
            if after and after != before
        ]


def _capture(tick: int, planet: int, before: int, after: int) -> Event:
    label = f"Player {after} {'takes' if before else 'settles'} planet {planet}"
    return Event(tick, f"player_{after}_gains", label)
