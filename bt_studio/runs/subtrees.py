"""The rise and fall of subtrees: their true support over a run's generations."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from bt_studio.runs.models import Run
from evolution.generation import Packed
from simulation.trees import Tree

_MOST_POINTS = 200
_MOST_INDIVIDUALS_READ = 20_000
_LARGEST_REMEMBERED_BYTES = 16_000
_MOST_REMEMBERED_SUPPORTS = 500


def support_history(run: Run, patterns: Sequence[Tree], number: int) -> tuple[list[int], list[list[float]]]:
    """Some generation numbers, and each pattern's support in them.

    A large run is sampled evenly, always with its first and latest generations and generation `number`.
    """
    if not patterns:
        return [], []
    points = min(_MOST_POINTS, _MOST_INDIVIDUALS_READ // run.settings["population"])
    stride = max(1, ceil(run.generations_done / points))
    wanted = {*range(1, run.generations_done, stride), run.generations_done, number}
    rows = list(run.generations.filter(number__in=wanted).values_list("number", "packed"))
    columns = [_counter(bytes(packed)).supports(patterns) for _, packed in rows]
    return [number for number, _ in rows], [list(series) for series in zip(*columns, strict=True)]


class _Counter:
    """A live page asks again and again about the same generations, and mostly the same patterns."""

    def __init__(self, packed: bytes) -> None:
        self._generation = Packed(packed)
        self._known: dict[Tree, float] = {}

    def supports(self, patterns: Sequence[Tree]) -> list[float]:
        known = self._known if len(self._known) < _MOST_REMEMBERED_SUPPORTS else {}
        if new := [pattern for pattern in patterns if pattern not in known]:
            known = known | dict(zip(new, self._generation.supports(new), strict=True))
        self._known = known
        return [known[pattern] for pattern in patterns]


_remembered_counter = lru_cache(_MOST_POINTS + 2)(_Counter)


def _counter(packed: bytes) -> _Counter:
    return _remembered_counter(packed) if len(packed) <= _LARGEST_REMEMBERED_BYTES else _Counter(packed)
