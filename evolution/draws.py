"""Every random draw of a run, each derived from (run seed, generation, index)."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from simulation.chance import MAX_SEED

Seeds = NDArray[np.int64]

HELD_OUT_GAMES = 1_000

# Training takes the upper half of the game seeds and testing the lower, so the two never meet.
_HALF = (MAX_SEED + 1) // 2
_STRIDE = 0x9E3779B97F4A7  # Odd, so a series never repeats; large, so nearby starts share no game.


def unseen_seeds(seed: int, count: int) -> Seeds:
    """Game seeds that no run trains on. The first is `seed` itself, if that is in the lower half."""
    steps = np.arange(count, dtype=np.uint64) * np.uint64(_STRIDE)
    return ((np.uint64(seed) + steps) % np.uint64(_HALF)).astype(np.int64)


@dataclass(frozen=True)
class Draws:
    """The draws of one generation of one run."""

    seed: int
    generation: int

    def random(self, index: int | str) -> Random:
        """The stream of one individual, or of one named purpose."""
        return Random(f"{self.seed}/{self.generation}/{index}")

    def training_seeds(self, count: int) -> Seeds:
        """This generation's game seeds. A longer series starts with the shorter one."""
        return unseen_seeds(self.random("games").randrange(_HALF), count) + _HALF
