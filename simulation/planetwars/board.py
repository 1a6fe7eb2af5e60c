"""A list of planets as the table that kernels play on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulation.planetwars.kernels.state import BOARD

_CENTRE = (8, 16)  # The square in which ExpGenebot counts planets.


class Planet(NamedTuple):
    x: float
    y: float
    owner: int
    ships: int
    growth: int


def trips_between(planets: Sequence[Planet]) -> NDArray[np.int64]:
    places = np.array([planet[:2] for planet in planets], np.float64)
    dx, dy = (places[:, None] - places).T
    return np.asarray(np.ceil(np.sqrt(dx * dx + dy * dy)), np.int64)


def board_of(planets: Sequence[Planet]) -> NDArray[np.void]:
    """An array of one BOARD."""
    boards, count = np.zeros(1, BOARD), len(planets)
    board, trips = boards[0], trips_between(planets)
    for name, values in zip(Planet._fields, zip(*planets, strict=True), strict=True):
        board[name][:count] = values
    board["planets"], board["total_growth"] = count, sum(planet.growth for planet in planets)
    board["calendar_mask"] = (1 << max(int(trips.max()), 1).bit_length()) - 1
    board["central_planets"] = sum(all(_CENTRE[0] <= at < _CENTRE[1] for at in each[:2]) for each in planets)
    board["trip"][:count, :count] = trips
    board["by_trip"][:count, :count] = trips.argsort(kind="stable")
    return boards
