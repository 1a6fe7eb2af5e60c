"""A ghost's report, laid out for its page."""

from typing import NamedTuple

import numpy as np

from bt_studio.runs.models import Report, Run
from evolution.objectives.mimicking import Mark, MimicReport, Moment, Standing
from evolution.styles import StyleCard, StyleRow, Visits
from simulation.game import Game

_MARGIN = 1


class Bar(NamedTuple):
    kind: str
    """One of floor, ghost and ceiling."""
    title: str
    share: float
    text: str


class StandingPanel(NamedTuple):
    standing: Standing
    bars: list[Bar]


class Row(NamedTuple):
    title: str
    group: str
    person: str
    spread: str
    ghost: str
    baseline: str
    is_unlike: bool
    """Whether the ghost is outside all that the player's own games span."""


class HeatMap(NamedTuple):
    who: str
    box: str
    cells: list[tuple[str, str, str]]
    """The x, y and heat of each."""


class MomentLink(NamedTuple):
    moment: Moment
    time: str


def report_panel(run: Run, game: Game) -> dict[str, object] | None:
    stored = Report.objects.filter(run=run).first()
    if stored is None:
        return None
    report = MimicReport.checked(stored.data)
    card = report.style
    return {
        "standings": [StandingPanel(each, _bars(each)) for each in report.standings],
        "left_out": report.left_out,
        "card": card,
        "rows": card and [_row(each) for each in card.rows if (each.person, each.ghost) != (None, None)],
        "heat_maps": card and _heat_maps(card),
        "moments": [MomentLink(each, _time(each.tick // game.ticks_per_second)) for each in report.moments],
        "is_outdated": run.scored_generation != run.generations_done,
    }


def _bars(standing: Standing) -> list[Bar]:
    marks = [
        *(("floor", each) for each in sorted(standing.floors, key=lambda each: each.value)),
        ("ghost", Mark(title="The ghost", value=standing.value)),
        *([("ceiling", standing.ceiling)] if standing.ceiling else []),
    ]
    return [Bar(kind, each.title, max(each.value, 0), standing.written(each.value)) for kind, each in marks]


def _row(row: StyleRow) -> Row:
    person, lowest, highest, ghost, baseline = map(
        row.written, (row.person, row.lowest, row.highest, row.ghost, row.baseline)
    )
    is_unlike = (
        row.lowest is not None
        and row.highest is not None
        and row.ghost is not None
        and not row.lowest <= row.ghost <= row.highest
        and ghost not in (lowest, highest)
    )
    spread = f"{lowest} to {highest}" if lowest != highest else ""
    return Row(row.title, row.group, person, spread, ghost, baseline, is_unlike)


def _heat_maps(card: StyleCard) -> list[HeatMap]:
    """Both on one scale, a square root, since a few places take most of the visits."""
    shown = {who: each for who, each in (("The player", card.person), ("The ghost", card.ghost)) if each}
    if not any(any(each.shares) for each in shown.values()):
        return []
    shares = np.concatenate([each.shares for each in shown.values()])
    hottest = float(np.quantile(shares[shares > 0], 0.98))
    return [_heat_map(who, each, hottest) for who, each in shown.items()]


def _heat_map(who: str, visits: Visits, hottest: float) -> HeatMap:
    points, heats = np.array(visits.points), np.sqrt(np.minimum(np.array(visits.shares) / hottest, 1))
    corner, size = points.min(axis=0) - _MARGIN, np.ptp(points, axis=0) + 2 * _MARGIN
    cells = [(f"{x:g}", f"{y:g}", f"{heat:.2f}") for (x, y), heat in zip(points, heats, strict=True)]
    return HeatMap(who, " ".join(f"{each:g}" for each in (*corner, *size)), cells)


def _time(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
