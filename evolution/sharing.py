"""Cutting a round of games into shares that other machines can play."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulation.evaluation import Judge
from simulation.game import OUTCOME, Outcomes, Scenarios
from simulation.trees import Program

Work = Sequence[tuple[Program, Scenarios, Judge | None]]


class Piece(NamedTuple):
    """Some of the games of one entry of the work."""

    entry: int
    start: int
    stop: int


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
    return [(work[entry][0], work[entry][1][start:stop], work[entry][2]) for entry, start, stop in pieces]


def joined(work: Work, pieces: Iterable[Piece], outcomes: Iterable[Outcomes]) -> list[Outcomes]:
    """Each entry's outcomes, from those of all the pieces in their order."""
    parts: list[list[Outcomes]] = [[] for _ in work]
    for piece, games in zip(pieces, outcomes, strict=True):
        parts[piece.entry].append(games)
    return [np.concatenate(each) if each else np.zeros(0, OUTCOME) for each in parts]
