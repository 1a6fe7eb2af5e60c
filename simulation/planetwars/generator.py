"""Our own maps: 23 planets, alike for both players under a half turn about the centre."""

import math
from functools import cache
from random import Random

from simulation.files import MapFile
from simulation.planetwars.board import Planet
from simulation.planetwars.maps import write_map

BUILT_IN_MAPS = 100
_WIDTH = 23
_STEPS = 8  # Eighths are exact in binary, so mirrored trips round alike.
_NEUTRAL_PAIRS = 10
_PLANETS_APART, _HOMES_APART = 2.2, 8


@cache
def generated_maps(first: int = 1) -> tuple[MapFile, ...]:
    seeds = range(first, first + BUILT_IN_MAPS)
    return tuple(MapFile(name=f"galaxy{seed}.txt", text=write_map(generate_map(seed))) for seed in seeds)


def generate_map(seed: int) -> list[Planet]:
    random = Random(seed)
    planets = [Planet(_WIDTH / 2, _WIDTH / 2, 0, _between(random, 5, 150), _between(random, 0, 5))]
    x, y = _free_place(random, planets, _HOMES_APART / 2)
    planets += [Planet(x, y, 1, 100, 5), Planet(_WIDTH - x, _WIDTH - y, 2, 100, 5)]
    for _ in range(_NEUTRAL_PAIRS):
        x, y = _free_place(random, planets, _PLANETS_APART)
        ships, growth = _between(random, 5, 90), _between(random, 1, 5)
        planets += [Planet(x, y, 0, ships, growth), Planet(_WIDTH - x, _WIDTH - y, 0, ships, growth)]
    return planets


def _free_place(random: Random, planets: list[Planet], clearance: float) -> tuple[float, float]:
    while True:
        x, y = (_between(random, 0, _WIDTH * _STEPS) / _STEPS for _ in range(2))
        if all(math.dist((x, y), planet[:2]) >= clearance for planet in planets):
            return x, y


def _between(random: Random, low: int, high: int) -> int:
    """Only `random()` is promised to give the same numbers in every version of Python."""
    return low + int(random.random() * (high - low + 1))
