"""Measuring a learnt tree on the held-out rows, beside the baselines."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from evolution.logs.actions import Measured, is_amount
from evolution.logs.columns import MAX_CATEGORIES, Column
from evolution.logs.episodes import Places
from evolution.logs.fitting import drawn
from evolution.logs.reading import Log
from evolution.logs.report import (
    Baseline,
    Cell,
    Confusion,
    Figure,
    GiveAway,
    LogReport,
    Part,
    ShownRow,
    ShownRows,
)
from evolution.logs.sample import Mask, Sample, Values
from evolution.logs.ticking import Ticker
from evolution.logs.writing import Written
from evolution.sums import number_text, roundest, significant
from simulation.trees import to_text

MOST_SHOWN_ROWS = 5_000
_TOLERANCE = 0.05
"""Of the range of an amount, without its outermost hundredths."""
_RANGES = 6
_STRETCHES, _STUDENT = 20, 2.093
"""Neighbouring rows are alike, so an interval comes from the means of long stretches."""
_GIVE_AWAY_MISTAKES = 0.05
"""A column gives the action away if it leaves only this share of the commonest action's mistakes."""


class Judge:
    def __init__(self, log: Log, training: Places, held_out: Places, written: Written) -> None:
        self._log, self._training, self._held_out, self._tree = log, training, held_out, written.tree
        self._ticker = Ticker(written, log)
        self._wanted = log.action.values[held_out].astype(np.float64)
        self._chosen = self._ticker.actions(held_out)
        self._seen = log.action.values[training].astype(np.float64)
        self._tolerance: float | None = None
        if is_amount(log.action, training):
            span = np.ptp(np.quantile(self._seen, (0.01, 0.99))) or np.ptp(self._seen)
            self._tolerance = significant(_TOLERANCE * span, 1)
            is_rounding = np.isclose(self._chosen, self._wanted, rtol=1e-12, atol=1e-12 * span)
            self._chosen = np.where(is_rounding, self._wanted, self._chosen)
        self._commonest = self._commonest_of(self._seen)
        self._hits = self._agree(self._chosen, self._wanted)

    def report(self, rules: int) -> LogReport:
        log, episodes = self._log, self._log.episodes
        previous = episodes.previous()[self._held_out]
        repeated = np.where(previous < 0, self._commonest, log.action.values[previous])
        changes = ~self._agree(repeated, self._wanted) & (previous >= 0)
        return LogReport(
            tree=to_text(self._tree),
            tree_size=self._tree.size,
            rules=rules,
            action=log.action.name,
            episode=episodes.column,
            marking=episodes.marking,
            training=Part(rows=len(self._training), episodes=episodes.count(self._training)),
            held_out=Part(rows=len(self._held_out), episodes=episodes.count(self._held_out)),
            splits_episodes=bool(episodes.numbers.any()),
            tolerance=self._tolerance,
            result=self._figure(self._chosen),
            training_agreement=self._agree(self._ticker.actions(self._training), self._seen).mean(),
            commonest_action=self._label(self._commonest),
            commonest=self._baseline(np.full(len(self._wanted), self._commonest)),
            repeating=self._baseline(repeated),
            changes=int(changes.sum()),
            agreement_on_changes=self._hits[changes].mean() if changes.any() else None,
            confusion=self._confusion(),
            give_aways=list(self._give_aways()),
            unread=[each.name for each in log.unread],
        )

    def shown_rows(self) -> ShownRows:
        rows, routes, action = (
            self._held_out[:MOST_SHOWN_ROWS],
            dict[tuple[tuple[int, int], ...], int](),
            self._log.action,
        )
        shown = [
            ShownRow(
                line=int(self._log.lines[row]),
                cells=[_cell(column, column.values[row]) for column in self._ticker.columns],
                action=_cell(action, self._wanted[place]),
                chosen=_cell(action, self._chosen[place]),
                agrees=bool(self._hits[place]),
                route=routes.setdefault(tuple(visits), len(routes)),
            )
            for place, (row, visits) in enumerate(zip(rows, self._ticker.visits(rows), strict=True))
        ]
        return ShownRows(
            columns=[x.name for x in self._ticker.columns], routes=list(map(list, routes)), rows=shown
        )

    def _agree(self, chosen: Values | float, wanted: Values) -> Mask:
        return np.abs(chosen - wanted) <= (self._tolerance or 0)

    def _commonest_of(self, actions: Values) -> float:
        """The constant that agrees most often."""
        actions, reach = np.sort(actions), self._tolerance or 0
        ends = np.searchsorted(actions, actions + 2 * reach, "right")
        first = int((ends - np.arange(len(actions))).argmax())
        return roundest(actions[ends[first] - 1] - reach, actions[first] + reach)

    def _figure(self, chosen: Values) -> Figure:
        error = None if self._tolerance is None else np.abs(chosen - self._wanted).mean()
        return Figure(agreement=self._agree(chosen, self._wanted).mean(), mean_error=error)

    def _baseline(self, chosen: Values) -> Baseline:
        leads = self._hits.astype(float) - self._agree(chosen, self._wanted)
        means = [each.mean() for each in np.array_split(leads, min(_STRETCHES, len(leads)))]
        margin = _STUDENT * np.std(means, ddof=1) / len(means) ** 0.5 if len(leads) >= _STRETCHES else 2
        lead = max(leads.mean() - margin, -1), min(leads.mean() + margin, 1)
        return Baseline(**self._figure(chosen).model_dump(), lead=lead)

    def _confusion(self) -> Confusion:
        both = np.array([self._wanted, self._chosen])
        values = np.unique(both)
        if self._tolerance is None and len(values) <= MAX_CATEGORIES:
            labels, places = list(map(self._label, values)), np.searchsorted(values, both)
        else:
            low, high = np.quantile(self._wanted, (0.01, 0.99))
            cuts = np.linspace(low, high, _RANGES + 1)[1:-1]
            reach = (high - low) / _RANGES / 5
            edges = sorted({roundest(each - reach, each + reach) for each in cuts})
            ends = list(map(number_text, edges))
            labels = [f"under {ends[0]}", *(f"{a} to {b}" for a, b in pairwise(ends)), f"{ends[-1]} or more"]
            places = np.searchsorted(edges, both, "right")
        counts = np.zeros((len(labels), len(labels)), int)
        np.add.at(counts, tuple(places), 1)
        return Confusion(labels=labels, counts=counts.tolist())

    def _label(self, value: float) -> str:
        cell = _cell(self._log.action, value)
        return str(cell).lower() if isinstance(cell, bool) else str(cell)

    def _give_aways(self) -> Iterator[GiveAway]:
        """Each column's own best guess is fitted to the training rows, and tried on the held-out ones."""
        random = np.random.default_rng(0)
        seen, unseen = drawn(self._log, self._training, random), drawn(self._log, self._held_out, random)
        mistakes = (~self._agree(self._commonest, unseen.actions)).mean()
        for column in seen.varied if mistakes else ():
            agreement = max(
                self._agree(each, unseen.actions).mean() for each in self._guesses(column, seen, unseen)
            )
            if 1 - agreement <= _GIVE_AWAY_MISTAKES * mistakes:
                yield GiveAway(column=column.name, agreement=agreement)

    def _guesses(self, column: Column, seen: Sample, unseen: Sample) -> Iterator[Values]:
        values = seen[column.name]
        if len(edges := np.unique(values)) > 4 * MAX_CATEGORIES:
            edges = np.unique(
                np.quantile(values, np.linspace(0, 1, min(len(values) // 10, 4 * MAX_CATEGORIES)))
            )
        bins, unseen_bins = (np.searchsorted(edges[:-1], each[column.name]) for each in (seen, unseen))
        groups = np.split(
            seen.actions[np.argsort(bins)], np.cumsum(np.bincount(bins, minlength=len(edges)))[:-1]
        )
        yield np.array([self._commonest_of(each) if len(each) else self._commonest for each in groups])[
            unseen_bins
        ]
        if self._tolerance is not None and column.is_number:
            yield Measured(seen, [column.name]).best(np.arange(seen.size), 1).values(unseen)


def _cell(column: Column, value: float) -> Cell:
    if column.words:
        return column.words[int(value)][:100]
    return bool(value) if column.kind == "bool" else int(value) if value % 1 == 0 else float(f"{value:.10g}")
