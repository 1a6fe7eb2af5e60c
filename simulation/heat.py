"""How often each node of a tree runs, over many games."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from simulation.game import Game, Scenarios
from simulation.match import Seat
from simulation.replay import traced_stride
from simulation.trees import Program, Tree, compile_tree
from simulation.trees.kernel import LOG_LENGTH, STATUS_NAMES, Memory
from simulation.trees.language import KINDS_BY_NAME


@dataclass(frozen=True, eq=False)
class HeatMap:
    counts: NDArray[np.int64]
    """A row for each node, by number: how often it ended in success, in failure and running."""
    games: int
    """Those that were played to their end."""
    ticks: int
    """Of the tree, for each of its agents, including those of a game that was cut short."""
    unreachable: list[int]
    """The nodes that no game can make run."""
    unused: list[int]
    """The other nodes that did not run in these games. Declarations, which never run, are in neither list."""


def heat_map(game: Game, tree: Tree, scenarios: Scenarios, seconds: float = math.inf) -> HeatMap:
    """Play the games that an evaluation would, in order, until they or the `seconds` run out."""
    deadline = time.monotonic() + seconds
    program = compile_tree(tree, game.vocabulary, traced=True)
    counts = np.zeros((tree.size, len(STATUS_NAMES)), np.int64)
    games = ticks = 0
    for memories, ended in _played(game, program, scenarios):
        _, nodes, statuses = program.visit_table(memories).T
        counts += np.bincount(nodes * len(STATUS_NAMES) + statuses, minlength=counts.size).reshape(
            counts.shape
        )
        games, ticks = games + ended, ticks + int(np.count_nonzero(memories[:, LOG_LENGTH]))
        if time.monotonic() >= deadline:
            break
    idle = _runnable(game.vocabulary.check(tree)) - set(np.flatnonzero(counts.sum(axis=1)).tolist())
    reachable = program.reachable_nodes()
    return HeatMap(counts, games, ticks, sorted(idle - reachable), sorted(idle & reachable))


def _played(game: Game, program: Program, scenarios: Scenarios) -> Iterator[tuple[Memory, bool]]:
    """The tree's memories, a few ticks and one agent at a time, and whether each is the last of its game."""
    seats = [Seat(program=program), game.seat(scenarios.opponent)]
    stride = cache(lambda map_index: traced_stride(game, map_index, [program, None]))
    for seed, map_index, side in scenarios.games.tolist():
        match = game.start(seed, map_index, seats if side == 1 else seats[::-1])
        while not match.over:
            footage = match.advance(stride(map_index))
            agents = footage.agents(side) or [0]
            for agent in agents:
                yield footage.memories(side, agent), match.over and agent == agents[-1]


def _runnable(tree: Tree) -> set[int]:
    declarations = {
        name for name, kind in KINDS_BY_NAME.items() if kind.category == "definition" and kind.body == "none"
    }
    return {number for number, node in enumerate(tree.walk()) if node.name not in declarations}
