"""A sample of the states that trees have met, from which conditions take their scales and thresholds."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from evolution.sums import significant
from simulation.game import Game, Scenarios
from simulation.hosting.blame import blamed
from simulation.match import Seat
from simulation.recorder import CHUNK_TICKS
from simulation.schema import Json
from simulation.trees import Key, Tree, compile_tree
from simulation.trees.kernel import LOG_LENGTH

Rows = NDArray[np.float64]
"""A row for each state, and a column for each key."""

_MOST_ROWS, _FEWEST_ROWS, _MOST_VALUES = 256, 64, 4_096
_ROWS_A_GAME = 32
_SHARE_OF_RANGE = 0.2
_MOST_CHUNKS = 4
_WIDE = 3
_DIGITS = 7  # Every checkpoint carries the sample.


class States:
    def __init__(self, keys: Sequence[Key], rows: Json = ()) -> None:
        self.keys = {key.name: key for key in keys}
        self.rows: Rows = np.array(rows, float).reshape(len(rows), len(keys))
        self.columns = dict(zip(self.keys, self.rows.T, strict=True))

    @cached_property
    def centres(self) -> dict[str, float]:
        return {name: float(column.mean()) for name, column in self.columns.items() if len(column)}

    @cached_property
    def scales(self) -> dict[str, float]:
        """The standard deviation of each number. For one that has not yet changed, a part of its range."""
        scales = {}
        for name, column in self.columns.items():
            key = self.keys[name]
            low, high = key.bounds or (0, 0)
            if key.type != "bool" and len(column) and (np.ptp(column) or low < high):
                is_steady = not np.ptp(column) or (self.is_whole[name] and high - low == 1)
                scales[name] = max(float(column.std()), _SHARE_OF_RANGE * (high - low) * is_steady)
        return scales

    @cached_property
    def quantities(self) -> list[str]:
        """The keys that it makes sense to add up. Categories of one wide range may well be coordinates."""
        ranges = Counter(self.keys[name].bounds for name in self.categories)
        wide = {each for each, count in ranges.items() if each and count > 1 and each[1] - each[0] >= _WIDE}
        return [name for name in self.scales if name not in self.categories or self.keys[name].bounds in wide]

    @cached_property
    def categories(self) -> list[str]:
        return [name for name in self.scales if self.keys[name].categorical]

    @cached_property
    def testable(self) -> list[str]:
        return [name for name, key in self.keys.items() if key.type == "bool" or len(self.distinct[name]) > 1]

    @cached_property
    def distinct(self) -> dict[str, list[float]]:
        return {name: np.unique(column).tolist() for name, column in self.columns.items()}

    @cached_property
    def is_whole(self) -> dict[str, bool]:
        return {name: bool((column == column.round()).all()) for name, column in self.columns.items()}

    def after(self, game: Game, tree: Tree, scenarios: Scenarios, random: Random) -> "States":
        """With some states from the first of these games, in place of the oldest."""
        with blamed(game):
            met = _met(game, tree, scenarios, list(self.keys))
        picked = met[random.sample(range(len(met)), min(len(met), _ROWS_A_GAME))]
        picked = np.reshape([significant(each, _DIGITS) for each in picked.ravel().tolist()], picked.shape)
        room = min(max(_MOST_VALUES // len(self.keys), _FEWEST_ROWS), _MOST_ROWS)
        return States(list(self.keys.values()), np.concatenate([self.rows, picked])[-room:])


def _met(game: Game, tree: Tree, scenarios: Scenarios, names: list[str]) -> Rows:
    """A traced tree reads every key on every tick, so its memories hold them."""
    program = compile_tree(tree, game.vocabulary, traced=True)
    slots = {key.name: slot for slot, key in program.keys.items()}
    seed, map_index, side = scenarios.games[0].tolist()
    seats = [Seat(program=program), game.seat(scenarios.opponent)]
    match = game.start(seed, map_index, seats if side == 1 else seats[::-1])
    parts = [np.empty((0, len(names)))]
    for _ in range(_MOST_CHUNKS):
        if match.over:
            break
        footage = match.advance(CHUNK_TICKS)
        for agent in footage.agents(side):
            memories = footage.memories(side, agent)
            parts.append(memories[memories[:, LOG_LENGTH] > 0][:, [slots[name] for name in names]])
    return np.concatenate(parts)
