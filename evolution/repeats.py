"""Games that only repeat others. Players that leave nothing to chance play one game whatever the seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.game import OUTCOME, Game, Outcomes, Scenarios
from simulation.hosting.blame import blamed
from simulation.trees import Program

_STARTS_CHECKED = 3


class Played(NamedTuple):
    program: Program
    outcomes: Outcomes


@dataclass(frozen=True)
class Count:
    """How some games count. `outcomes.repeat(weights)` gives those to take means and win rates of."""

    weights: NDArray[np.int64]
    """0 for a repeat. Where chance plays on some maps and not on others, the first game takes its
    repeats' weight, so that no map weighs less than another."""

    @property
    def distinct(self) -> int:
        return int(np.count_nonzero(self.weights))

    @property
    def repeats(self) -> int:
        return len(self.weights) - self.distinct


def count_games(game: Game, series: Sequence[Scenarios], *trees: Played) -> Count:
    """Each tree's outcomes are those of all the series, one after another.

    A start is an opponent, a map and a side. Its games are one if each tree ended them all alike.
    Games that coincide at a start where others differ are independent draws, so they all count.
    """
    games = np.concatenate([each.games for each in series])
    named = [each.opponent for each in series]  # One that is named twice has two shares.
    opponents = np.repeat([named.index(each) for each in named], [len(each) for each in series])
    starts = (games["map"] * len(series) + opponents) * 2 + games["side"]
    _, firsts, start_of, sizes = np.unique(starts, return_index=True, return_inverse=True, return_counts=True)
    alike = sizes > 1
    for tree in trees:
        for name in OUTCOME.names or ():
            alike[start_of[tree.outcomes[name] != tree.outcomes[name][firsts[start_of]]]] = False

    def is_one_game(start: int) -> bool:
        ends = np.flatnonzero(start_of == start)[[0, -1]]
        pair = replace(series[opponents[ends[0]]], games=games[ends])
        return all(_go_alike(game, tree.program, pair) for tree in trees)

    weights = np.ones(len(games), np.int64)
    # Different games can all end alike, as when each reaches the top score, so a few are looked into.
    if any(map(is_one_game, np.flatnonzero(alike)[:_STARTS_CHECKED].tolist())):
        weights[alike[start_of]] = 0
        shares = np.array([named.count(each) for each in named])[opponents[firsts]]
        weights[firsts[alike]] = (shares if alike[sizes > 1].all() else sizes)[alike]
    return Count(weights)


def seed_matters(game: Game, program: Program, scenarios: Scenarios) -> bool:
    """Whether another seed changes each of the first few games. If not, only a new map makes a new game."""
    for start in scenarios.games[:_STARTS_CHECKED]:
        pair = np.array([start, start])
        pair["seed"][1] ^= 1
        if _go_alike(game, program, replace(scenarios, games=pair)):
            return False
    return True


def repeats_text(distinct: int, repeats: int) -> str:
    return (
        f"Distinct games: {distinct:,} of the {distinct + repeats:,} played."
        " In the rest a new seed made no difference, so only more maps would tell more."
    )


def _go_alike(game: Game, program: Program, pair: Scenarios) -> bool:
    with blamed(game):
        outcomes, digests = game.play_with_digests(program, pair)
    return bool(outcomes[0] == outcomes[1]) and digests[0] == digests[1]
