"""Who survives a race: the fittest, and some that behave unlike any of those."""

from collections.abc import Sequence

import numpy as np

from evolution.searches.studio.race import Floats, Race
from simulation.schema import Json

_NEIGHBOURS = 15
_MOST_VALUES = 3_000


def fittest(race: Race, ranking: Sequence[int], count: int) -> list[int]:
    """No two of them played alike."""
    kept: list[int] = []
    for position in ranking:
        if len(kept) < count and not any(race.are_alike(position, other) for other in kept):
            kept.append(position)
    return kept


def explorers(race: Race, descriptors: Floats, met: Floats, kept: Sequence[int], count: int) -> list[int]:
    """The tree that gained the most on the leader in its good games, and the most novel.

    A tree is novel if its descriptors lie far from their nearest neighbours among those `met` lately.
    """
    leader, games = race.merits[kept[0]], min(map(len, race.merits))
    others = [n for n in range(len(descriptors)) if n not in kept]
    gains = {n: float(np.maximum(race.merits[n][:games] - leader[:games], 0).sum()) for n in others}
    chosen = sorted((n for n in others if gains[n]), key=lambda n: -gains[n])[: min(count, 1)]
    scales = np.where(np.ptp(met, axis=0), met.std(axis=0), 1)
    distances = np.array([np.linalg.norm((met - each) / scales, axis=1) for each in descriptors])
    novelties = np.sort(distances, axis=1)[:, :_NEIGHBOURS].mean(axis=1)
    for position in sorted(others, key=lambda n: (-novelties[n], race.complexities[n])):
        if len(chosen) < count and not any(race.are_alike(position, other) for other in (*kept, *chosen)):
            chosen.append(position)
    return chosen


def remembered(met: Json, descriptors: Floats) -> Floats:
    """The latest descriptors, with these."""
    rows = [*(row for row in met if len(row) == descriptors.shape[1]), *descriptors.tolist()]
    return np.array(rows[-max(_MOST_VALUES // descriptors.shape[1], len(descriptors)) :])
