"""How long a study will take. These are rough: trees that play well play longer games."""

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

from django.db.models import QuerySet

from bt_studio.cluster.models import Worker
from bt_studio.runs.models import Run, Status
from bt_studio.studies.models import Study, Trial
from evolution.studies.catalogue import PRESETS
from evolution.studies.design import Cell, Design, planned_games
from simulation.hosting.pool import available_cores

_RUNS_CONSULTED = 200


class _Timing(NamedTuple):
    method: str
    vocabulary: str | None
    games: int
    """Planned, for the generations that it played."""
    seconds: float


def planned_seconds(design: Design, runs: QuerySet[Run]) -> float | None:
    """Going by the likest of `runs`, or else by the preset's own figure. None if there is neither."""
    alike = runs.filter(game=design.game, status=Status.FINISHED, mimics=bool(design.cells[0].tree))
    timings = _timings(alike)
    each = [_scaled(cell, timings) or _by_preset(design, cell) for cell in design.cells]
    return _total(each, [design.trials] * len(each))


def seconds_left(study: Study, design: Design, trials: Sequence[Trial]) -> float | None:
    """Going by the study's own runs, once one has played a generation."""
    timings = _timings(Run.objects.filter(trial__study=study))
    shares = [0.0] * len(design.cells)
    for trial in trials:
        if trial.status not in ("finished", "failed"):
            shares[trial.cell] += 1 - (
                trial.run.generations_done / trial.run.generations_planned if trial.run else 0
            )
    return _total([_scaled(cell, timings) for cell in design.cells], shares, study.in_terminal)


def _timings(runs: QuerySet[Run]) -> list[_Timing]:
    latest = runs.filter(generations_done__gt=0).order_by("-pk")[:_RUNS_CONSULTED]
    return [
        _Timing(method, settings.get("vocabulary"), planned_games(settings | {"generations": done}), seconds)
        for method, settings, done, seconds in latest.values_list(
            "method", "settings", "generations_done", "seconds"
        )
    ]


def _scaled(cell: Cell, timings: Sequence[_Timing]) -> float | None:
    """Other leaves can cost a hundred times as much, so runs with them say nothing."""
    games = planned_games(cell.settings)
    usable = [each for each in timings if each.vocabulary == cell.settings.get("vocabulary")]
    if not usable:
        return None
    likest = min(usable, key=lambda each: (each.method != cell.method, abs(log(each.games / games))))
    allowed: float = 60 * cell.settings.get("minutes", inf)
    return min(likest.seconds * games / likest.games, allowed)


def _by_preset(design: Design, cell: Cell) -> float | None:
    if design.kind not in PRESETS:
        return None
    size = PRESETS[design.kind].sizes[design.size]
    scale = planned_games(cell.settings) / planned_games({**cell.settings, **size.settings})
    return size.seconds * scale / available_cores()


def _total(seconds: Sequence[float | None], runs: Sequence[float], alone: bool = False) -> float | None:
    if None in seconds:
        return None
    work = sum((each or 0) * count for each, count in zip(seconds, runs, strict=True))
    return work if alone else work / max(Worker.count_alive(), 1)
