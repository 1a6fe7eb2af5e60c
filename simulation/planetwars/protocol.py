"""A tree as a bot for the contest's engine. It runs only once exported, with its kernels as plain Python."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from simulation.planetwars.board import Planet, board_of, trips_between
from simulation.planetwars.kernels.players import ask_trees, side_seed, take_side
from simulation.planetwars.kernels.rules import add_fleet, lay_out
from simulation.planetwars.kernels.state import GAME, MAX_PLANETS, MAX_TRIP, SIDE
from simulation.trees.kernel import ROW


def serve(rows: Sequence[tuple[Any, ...]], memory_size: int, seed: int = 0, player: int = 1) -> None:
    """Answer each state on standard input with the orders of the tree whose table is `rows`."""
    code: Any = [_plain(row) for row in np.array(rows, ROW)]
    memories = np.zeros((MAX_PLANETS, memory_size))
    game, side = _plain(np.zeros(1, GAME)[0]), _plain(np.zeros(1, SIDE)[0])
    np.seterr(over="ignore")  # Random streams wrap round on purpose.
    take_side(side, 1, side_seed(seed, player))  # The engine shows every bot its own side as player 1.
    for game.turn, (planets, fleets) in enumerate(_states(sys.stdin)):
        if len(planets) > MAX_PLANETS or trips_between(planets).max() > MAX_TRIP:
            sys.exit(f"This bot plays on at most {MAX_PLANETS} planets, at most {MAX_TRIP} turns apart.")
        game.board = _plain(board_of(planets)[0])
        lay_out(game)
        for owner, ships, source, target, _, turns_left in fleets:
            add_fleet(game, owner, source, target, ships, turns_left)
        ask_trees(game, side, code, memories)
        orders = side.orders
        for at in range(orders.count):
            print(orders.source[at], orders.target[at], orders.ships[at])
        print("go", flush=True)


def _states(lines: Iterable[str]) -> Iterator[tuple[list[Planet], list[list[int]]]]:
    planets: list[Planet] = []
    fleets: list[list[int]] = []
    for line in lines:
        kind, *values = line.partition("#")[0].split() or [""]
        if kind == "P":
            planets.append(Planet(float(values[0]), float(values[1]), *map(int, values[2:])))
        elif kind == "F":
            fleets.append([int(value) for value in values])
        elif kind == "go":
            yield planets, fleets
            planets, fleets = [], []


def _plain(value: Any) -> Any:
    """A record as an object with attributes. Whole numbers widen to 64 bits, as they do in a kernel."""
    if value.dtype.names:
        return SimpleNamespace(**{name: _plain(value[name]) for name in value.dtype.names})
    if not value.shape:
        return value.item()
    return value if value.dtype.kind == "f" else value.astype(np.int64)
