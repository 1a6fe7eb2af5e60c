"""Cutting a round of games into shares that other machines can play, as plain data."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from simulation.evaluation import Judge
from simulation.game import SCENARIO, Game, ListedPlayer, Scenarios
from simulation.trees import Program, Tree, parse_text, to_text
from simulation.trees.kernel import ROW

Work = Sequence[tuple[Program, Scenarios, Judge | None]]


class Piece(NamedTuple):
    """Some of the games of one entry of the work."""

    entry: int
    start: int
    stop: int


def can_travel(work: Work) -> bool:
    """Judges are code, so mimicking's games stay at home."""
    return not any(judge or isinstance(games.opponent, ListedPlayer) for _, games, judge in work)


def share_sizes(games: int, players: int, smallest: int, largest: int) -> Iterator[int]:
    """Large shares cost least to hand out, and small ones at the end let all players finish together."""
    while games:
        size = min(max(games // (2 * players), smallest), largest, games)
        games -= size
        yield size


def cut(work: Work, sizes: Iterator[int]) -> list[list[Piece]]:
    """Shares of these numbers of games, which together are the work in its order."""
    shares: list[list[Piece]] = []
    room = 0
    for entry, (_, games, _) in enumerate(work):
        start = 0
        while start < len(games):
            if not room:
                shares.append([])
                room = next(sizes)
            count = min(room, len(games) - start)
            shares[-1].append(Piece(entry, start, start + count))
            start, room = start + count, room - count
    return shares


def part_of(work: Work, pieces: Sequence[Piece]) -> Work:
    return [(work[entry][0], work[entry][1][start:stop], None) for entry, start, stop in pieces]


class _Plain(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class _Games(_Plain):
    opponent: str
    is_tree: bool
    games: bytes
    stop_tick: int | None

    @classmethod
    def of(cls, scenarios: Scenarios) -> Self:
        who = scenarios.opponent
        return cls(
            opponent=to_text(who) if isinstance(who, Tree) else str(who),
            is_tree=isinstance(who, Tree),
            games=scenarios.games.tobytes(),
            stop_tick=scenarios.stop_tick,
        )

    def load(self, game: Game) -> Scenarios:
        opponent = game.check_opponent(parse_text(self.opponent)) if self.is_tree else self.opponent
        return Scenarios(opponent, np.frombuffer(self.games, SCENARIO).copy(), self.stop_tick)


class _Parcel(_Plain):
    scenarios: list[_Games]
    pieces: list[tuple[bytes, int, int, int, int]]
    """A program's code and memory size, a position in `scenarios`, and the range of its games."""


def pack(work: Work, pieces: Sequence[Piece]) -> bytes:
    positions: dict[Scenarios, int] = {}
    packed = []
    for entry, start, stop in pieces:
        program, games, _ = work[entry]
        position = positions.setdefault(games, len(positions))
        packed.append((program.code.tobytes(), program.memory_size, position, start, stop))
    return _Parcel(scenarios=list(map(_Games.of, positions)), pieces=packed).model_dump_json().encode()


def unpack(data: bytes, game: Game) -> Work:
    """Only for what `pack` made under the same rules: programs reach the kernels unchecked."""
    parcel = _Parcel.model_validate_json(data)
    scenarios = [each.load(game) for each in parcel.scenarios]
    return [
        (Program(np.frombuffer(code, ROW).copy(), memory_size), scenarios[position][start:stop], None)
        for code, memory_size, position, start, stop in parcel.pieces
    ]
