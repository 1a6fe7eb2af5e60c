"""A game's records and both players' trees, ready for the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from simulation.errors import known_name
from simulation.game import OUTCOME, Outcomes, Timeline
from simulation.match import Seat
from simulation.planetwars.footage import FEATURES
from simulation.planetwars.kernels.engine import Records, run
from simulation.planetwars.kernels.listed import LISTED_ORDER
from simulation.planetwars.kernels.state import GAME, LISTED, NO_BOT, SIDE
from simulation.planetwars.vocabulary import BOTS
from simulation.trees import Program
from simulation.trees.kernel import ROW, Memory

_NO_TREE = Program(np.zeros(0, ROW), memory_size=0)
_NO_TIMELINE = np.zeros((0, len(FEATURES)))


@dataclass
class EngineState:
    boards: Records
    state: Records
    sides: Records
    programs: list[Program]
    memories: list[Memory]
    """For each seat, a row for each planet."""
    listed: Records = field(default_factory=lambda: np.zeros(0, LISTED_ORDER))

    @classmethod
    def of(cls, boards: Records, turn_limit: int, seats: Sequence[Seat]) -> Self:
        state, sides = np.zeros(1, GAME), np.zeros(2, SIDE)
        state["turn_limit"] = turn_limit
        sides["bot"] = [_bot_number(seat) for seat in seats]
        programs = [seat.program or _NO_TREE for seat in seats]
        planets = int(boards["planets"].max())
        return cls(
            boards, state, sides, programs, [np.zeros((planets, each.memory_size)) for each in programs]
        )

    def follow(self, listed: Records, *, strict: bool) -> None:
        """Let the second seat follow a list of orders."""
        self.listed, self.sides["bot"][1], self.sides["is_strict"][1] = listed, LISTED, strict

    def run(self, games: Records, phases: int, timeline: Timeline = _NO_TIMELINE) -> Outcomes:
        outcomes = np.zeros(len(games), OUTCOME)
        codes, memories = (self.programs[0].code, self.programs[1].code), (self.memories[0], self.memories[1])
        run(
            self.state,
            self.sides,
            codes,
            memories,
            self.boards,
            games,
            outcomes,
            phases,
            self.listed,
            timeline,
        )
        return outcomes

    def save(self) -> bytes:
        return b"".join(part.tobytes() for part in self._parts())

    def restore(self, saved: bytes) -> None:
        at = 0
        for part in self._parts():
            part.reshape(-1).view(np.uint8)[:] = np.frombuffer(saved, np.uint8, part.nbytes, at)
            at += part.nbytes

    def _parts(self) -> list[Records | Memory]:
        return [self.state, self.sides, *self.memories]


def _bot_number(seat: Seat) -> int:
    if seat.program or seat.actions is not None:
        return NO_BOT
    return list(BOTS).index(known_name("opponent", seat.bot or "", BOTS, field="opponent"))
