"""Random streams for kernels (SplitMix64). The world and each player draw from their own."""

import numpy as np

from simulation.jit import Record, kernel

STREAM = np.dtype([("state", np.uint64)], align=True)
MAX_SEED = 2**53 - 1  # The largest integer that survives JSON in a browser.

_GOLDEN_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


@kernel
def _mixed(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@kernel
def _first_state(seed: int, owner: int) -> np.uint64:
    return _mixed(_mixed(np.uint64(seed) + _GOLDEN_STEP) + np.uint64(np.int64(owner)))


@kernel
def seed_stream(stream: Record, seed: int, owner: int) -> None:
    """Start the stream of `owner` (0 for the world, else a player's number) in the game with `seed`."""
    stream.state = _first_state(seed, owner)


@kernel
def _fraction(state: np.uint64) -> float:
    return float(_mixed(state) >> np.uint64(11)) * 2.0**-53


@kernel
def uniform(stream: Record) -> float:
    """A number in [0, 1)."""
    stream.state += _GOLDEN_STEP
    return _fraction(stream.state)


@kernel
def numbered_uniform(seed: int, owner: int, draw: int) -> float:
    """The `draw`th number of the stream that `owner`'s tree has to itself, without keeping the stream."""
    return _fraction(_first_state(seed, -owner - 1) + np.uint64(draw) * _GOLDEN_STEP)


@kernel
def below(stream: Record, count: int) -> int:
    """An integer in [0, count)."""
    return int(uniform(stream) * count)
