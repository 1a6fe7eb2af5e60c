"""Small drawings of runs' learning curves."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from bt_studio.runs.models import Generation, Run
from bt_studio.runs.progress import progress_of

WIDTH, HEIGHT = 120, 28
_SAMPLES = 30


def sparklines(runs: Sequence[Run]) -> dict[int, str]:
    """By run, the points of an SVG polyline of its best fitness. One query, whatever their lengths."""
    sampled = Q(pk__in=[])
    for run in runs:
        sampled |= Q(run=run, number__in=_sample(run.generations_done))
    curves: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for pk, number, fitness in Generation.objects.filter(sampled).values_list(
        "run", "number", "best_fitness"
    ):
        curves[pk].append((number, fitness))
    return {run.pk: _points(curves[run.pk], progress_of(run).last_generation) for run in runs}


def _sample(generations: int) -> set[int]:
    return {1 + round(step * (generations - 1) / _SAMPLES) for step in range(_SAMPLES + 1)}


def _points(curve: list[tuple[int, float]], last: int) -> str:
    if len(curve) < 2 or last < 2:
        return ""
    low = min(fitness for _, fitness in curve)
    span = max(fitness for _, fitness in curve) - low or 1
    return " ".join(
        f"{WIDTH * (number - 1) / (last - 1):.1f},{HEIGHT * (1 - (fitness - low) / span):.1f}"
        for number, fitness in curve
    )
