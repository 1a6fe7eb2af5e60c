"""What the pages show of a ghost, a tempo and a learnt tree."""

from math import log
from statistics import fmean
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from bt_studio.core.kernels import warm_up
from bt_studio.mimicry.models import Ghost
from bt_studio.runs.models import Run
from evolution.objectives.decisions.evidence import observer_of
from evolution.objectives.decisions.report import learning_report
from evolution.objectives.decisions.task import Learning
from evolution.spec import RunSpec
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.tempo import Delay, Tempo

_WIDTH, _HEIGHT = 300, 40
_AXIS_SECONDS = (0.3, 1, 3, 10, 30)
_GHOSTS_SHOWN = 24


class GhostCard(NamedTuple):
    ghost: Ghost
    playable: bool


class DelayRow(NamedTuple):
    delay: Delay
    seconds: float
    usual: tuple[float, float]
    """Two thirds of the delays lie between these seconds."""
    bars: str
    curve: str

    @property
    def rough(self) -> bool:
        return 2 * self.delay.waits > self.delay.gaps


def is_playable(game: Game | type[Game]) -> bool:
    """Whether a person can take on a tree."""
    kind = game.opposing_kind()
    return kind is not None and kind.Controls is not None


def ghost_cards(ghosts: QuerySet[Ghost]) -> list[GhostCard]:
    """The newest of each of these that is in the library."""
    saved = ghosts.filter(version__isnull=False, version__named_tree__binned_at=None).select_related(
        "version__named_tree"
    )
    newest = {each.version.named_tree: each for each in saved.order_by("version_id") if each.version}
    cards = [
        GhostCard(each, tree.game in game_names() and is_playable(game_class(tree.game)))
        for tree, each in newest.items()
    ]
    return cards[::-1][:_GHOSTS_SHOWN]


def agreement_panel(run: Run, spec: RunSpec) -> dict[str, object]:
    assert isinstance(spec.task, Learning)
    game, latest = spec.load_game(), run.generations.last()
    if latest:
        warm_up(run.game)
    return {
        "report": latest and learning_report(game, spec.task, latest.unpack().best.tree),
        "generation": latest and latest.number,
        "real_choices": observer_of(game).real_choices,
        "player_score": fmean(scores) if (scores := spec.task.player_scores) else None,
    }


def tempo_panel(tempo: Tempo, game: Game) -> dict[str, object]:
    second = game.ticks_per_second
    return {
        "actions_a_minute": tempo.actions_a_minute,
        "box": f"0 0 {_WIDTH} {_HEIGHT}",
        "axis": [(f"{100 * _place(each * second, tempo):.1f}%", each) for each in _AXIS_SECONDS],
        "rows": [_delay_row(each, tempo, second) for each in tempo.delays],
    }


def _place(ticks: float, tempo: Tempo) -> float:
    """From 0 to 1, on a logarithmic axis."""
    return log(ticks) / log(tempo.bin_edges[-1])


def _delay_row(delay: Delay, tempo: Tempo, second: int) -> DelayRow:
    """The bars and the curve are each drawn to the full height."""
    edges = _WIDTH * np.array([_place(each, tempo) for each in tempo.bin_edges])
    density = np.array(delay.histogram) / np.diff(edges)
    tops = _HEIGHT * (1 - density / (density.max() or 1))
    bars = (
        f"M{left:.1f} {_HEIGHT}V{top:.1f}H{right - 1:.1f}V{_HEIGHT}z"
        for left, right, top in zip(edges, edges[1:], tops, strict=False)
    )
    xs = np.arange(_WIDTH + 1)
    sigmas = (xs / _WIDTH - _place(delay.median, tempo)) * log(tempo.bin_edges[-1]) / max(delay.spread, 0.02)
    curve = (f"{x},{_HEIGHT * (1 - y):.1f}" for x, y in zip(xs, np.exp(-(sigmas**2) / 2), strict=True))
    seconds, factor = delay.median / second, np.exp(delay.spread)
    return DelayRow(delay, seconds, (seconds / factor, seconds * factor), "".join(bars), " ".join(curve))
