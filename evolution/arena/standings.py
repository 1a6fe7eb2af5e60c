"""The ranking and the win matrix."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from evolution.arena.spec import ArenaSpec, Results
from evolution.intervals import effective_games
from simulation.schema import Schema

_Z = NormalDist().inv_cdf(0.975)


class Tally(Schema):
    games: int
    wins: int
    draws: int
    losses: int
    distinct: int
    """Games of one pair on one map that went the same way count as one here."""
    win_rate: float
    """A draw is a game that was not won."""
    interval: tuple[float, float]
    """Wilson's, at 95%. Repeated games do not narrow it."""


class Standing(Schema):
    player: int
    """The player's place in the order of entry, from 1."""
    name: str
    rank: int
    total: Tally
    against: list[Tally | None]
    """A row of the win matrix, in the order of the ranking. None for the player itself."""


class Standings(Schema):
    ranking: list[Standing]


class Repeat(NamedTuple):
    """A game's result for one player, and how many times it was played."""

    win: int
    times: int


def wilson(rate: float, games: float) -> tuple[float, float]:
    pull = _Z**2 / games
    centre, margin = rate + pull / 2, sqrt(pull * (rate * (1 - rate) + pull / 4))
    low, high = (centre - margin) / (1 + pull), (centre + margin) / (1 + pull)
    return 0.0 if rate == 0 else low, 1.0 if rate == 1 else high


def tally(repeats: Sequence[Repeat]) -> Tally:
    wins, draws, losses = (sum(each.times for each in repeats if each.win == win) for win in (1, 0, -1))
    games = wins + draws + losses
    return Tally(
        games=games,
        wins=wins,
        draws=draws,
        losses=losses,
        distinct=len(repeats),
        win_rate=wins / games,
        interval=wilson(wins / games, effective_games([each.times for each in repeats])),
    )


def standings(spec: ArenaSpec, results: Results) -> Standings:
    """From every game's result. More wins rank higher, then fewer losses; equals share a rank."""
    met = _repeats(spec, results)
    totals = [tally([each for repeats in row.values() for each in repeats]) for row in met]
    merits = [(-each.wins, each.losses) for each in totals]
    order = sorted(range(len(met)), key=merits.__getitem__)
    return Standings(
        ranking=[
            Standing(
                player=player + 1,
                name=spec.players[player].name,
                rank=1 + sum(merit < merits[player] for merit in merits),
                total=totals[player],
                against=[None if other == player else tally(met[player][other]) for other in order],
            )
            for player in order
        ]
    )


def _repeats(spec: ArenaSpec, results: Results) -> list[dict[int, list[Repeat]]]:
    """By player and opponent. The side is ignored: a game's mirror image is a repeat too."""
    met: list[dict[int, list[Repeat]]] = [{} for _ in spec.players]
    maps = spec.starts()["map"].tolist()
    for (first, second), played in zip(spec.pairs, results.reshape(-1, len(maps)), strict=True):
        columns = (played[name].tolist() for name in ("win", "ticks", "digest"))
        counts = Counter(zip(*columns, maps, strict=True))
        met[first][second] = [Repeat(game[0], times) for game, times in counts.items()]
        met[second][first] = [Repeat(-win, times) for win, times in met[first][second]]
    return met
