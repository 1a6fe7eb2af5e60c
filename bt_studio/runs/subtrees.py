"""The rise and fall of subtrees: their true support over a run's generations."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from math import ceil

from bt_studio.runs.models import Run
from evolution.generation import Packed
from evolution.variation.mining.forest import Forest, pattern_of
from simulation.trees import Tree

_MOST_POINTS = 200
_MOST_INDIVIDUALS_READ = 10_000
_MOST_REMEMBERED_SUPPORTS = 500
_STAGES = (0.08, 0.25, 0.5, 0.75, 1)  # Shares of a run. Its subtrees change fastest at the start.


def landmarks(run: Run) -> list[Tree]:
    """The leading subtree of several stages, since one generation's show little of what rose and fell."""
    rows = run.generations.filter(number__in={ceil(share * run.generations_done) for share in _STAGES})
    leaders = [subtree.tree for row in rows for subtree in row.read().subtrees[:1]]
    return list({pattern_of(tree.root): tree for tree in leaders}.values())


def nodes_in(tree: Tree, pattern: Tree) -> tuple[int, ...]:
    return Forest([tree]).numbers_in_first_tree(pattern_of(pattern.root))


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
    columns = [_supports(bytes(packed), patterns) for _, packed in rows]
    return [number for number, _ in rows], [list(series) for series in zip(*columns, strict=True)]


def _supports(packed: bytes, patterns: Sequence[Tree]) -> list[float]:
    remembered = _remembered(blake2b(packed).digest())
    known = dict(remembered)  # Other threads change it.
    if new := [pattern for pattern in patterns if pattern not in known]:
        known |= zip(new, Packed(packed).supports(new), strict=True)
        if len(remembered) > _MOST_REMEMBERED_SUPPORTS:
            remembered.clear()
        remembered |= {pattern: known[pattern] for pattern in new}
    return [known[pattern] for pattern in patterns]


@lru_cache(_MOST_POINTS + 2)
def _remembered(_digest: bytes) -> dict[Tree, float]:
    """A live page asks again and again about the same generations, and mostly the same patterns."""
    return {}
