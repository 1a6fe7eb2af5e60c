"""How good an action is on each row, and finding good ones. An action is a choice or an amount."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from evolution.logs.columns import Column
from evolution.logs.episodes import Places
from evolution.logs.sample import Action, Sample, Values
from evolution.sums import roundest, significant

MOST_CHOICES = 32
"""An action with more different numbers is an amount."""
_MOST_TERMS = 3
_FITTED_ROWS = 2_000
_REWEIGHTINGS = 8
_LEAST_ERROR = 1e-3
_TIES = 1e-9


def is_amount(action: Column, rows: Places) -> bool:
    """Whether its numbers are many, or too seldom repeated to be choices."""
    distinct = len(np.unique(action.values[rows])) if action.is_number else 0
    return distinct > min(MOST_CHOICES, len(rows) / 2)


class Actions(ABC):
    least_price: float
    """What a condition must gain, to be more than luck."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    @abstractmethod
    def gains(self, action: Action, sample: Sample | None = None) -> Values:
        """On each row of its own sample, or of another. Being wrong in an ordinary way costs about 1."""

    @abstractmethod
    def best(self, rows: Places, price: float) -> Action: ...

    @abstractmethod
    def rivals(self, action: Action, rows: Places, price: float) -> Iterator[Action]:
        """Those that may do better on a part of the rows where `action` is taken."""


class Chosen(Actions):
    """An action is right or wrong. It is one of the log's own, or what a column says."""

    least_price = 1.0

    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        kind = sample.action.kind
        alike = (
            each.name for each in sample.varied if each.kind == kind or (each.kind, kind) == ("int", "real")
        )
        choices = np.unique(sample.actions)
        copies = [name for name in alike if np.isin(sample[name], choices).mean() > 1 / 2]
        self._all = [*(Action((), each) for each in choices.tolist()), *(Action(((x, 1),)) for x in copies)]
        self._hits = np.array([each.values(sample) == sample.actions for each in self._all]).T.copy()
        self._costs = np.array([each.cost for each in self._all])

    def gains(self, action: Action, sample: Sample | None = None) -> Values:
        sample = sample or self.sample
        return np.asarray(action.values(sample) == sample.actions, np.float64)

    def best(self, rows: Places, price: float) -> Action:
        return self._all[int((self._hits[rows].sum(axis=0) - price * self._costs).argmax())]

    def rivals(self, action: Action, rows: Places, price: float) -> Iterator[Action]:
        mended = self._hits[rows[action.values(self.sample, rows) != self.sample.actions[rows]]].sum(axis=0)
        return (self._all[n] for n in np.argsort(-mended, kind="stable")[:8] if mended[n] > 2 * price)


class Measured(Actions):
    """An action costs its absolute error, which stray rows sway little. It is a constant or a short sum."""

    least_price = 1.5

    def __init__(self, sample: Sample, names: Sequence[str] | None = None) -> None:
        super().__init__(sample)
        self._names = sample.numbers if names is None else names
        self._unit = float(np.abs(sample.actions - np.median(sample.actions)).mean()) or 1.0

    def gains(self, action: Action, sample: Sample | None = None) -> Values:
        sample = sample or self.sample
        return -np.abs(action.values(sample) - sample.actions) / self._unit

    def best(self, rows: Places, price: float) -> Action:
        step = max(len(rows) // _FITTED_ROWS, 1)
        rows, wanted = rows[::step], self.sample.actions[rows[::step]]

        def merit(action: Action) -> float:
            error = np.abs(action.values(self.sample, rows) - wanted).sum()
            return float(-step * error / self._unit - price * action.cost)

        options = [self._offset((), rows, price / step)]
        for names, weights in self._fits(rows):
            for digits in (1, 2, 3):
                terms = tuple(zip(names, (significant(each, digits) for each in weights), strict=True))
                options += [Action(terms), self._offset(terms, rows, price / step)]
        return max(options, key=merit)

    def rivals(self, action: Action, rows: Places, price: float) -> Iterator[Action]:
        errors = (self.sample.actions[rows] - action.values(self.sample, rows)) / self._unit
        for side in (errors, -errors):
            if len(off := side[side > _TIES]) > 2 * price:
                for least in (_TIES, np.quantile(off, 0.7)):
                    yield self.best(rows[side >= least], price)
        for far in np.quantile(self.sample.actions[rows], (0.1, 0.9), method="nearest"):
            yield Action((), significant(far, 3))

    def _offset(self, terms: tuple[tuple[str, float], ...], rows: Places, slack: float) -> Action:
        """With the roundest constant that loses little beside the median."""
        rest = self.sample.actions[rows] - self.sample.total(terms, rows)
        middle = float(np.median(rest))
        least = np.abs(rest - middle).sum() + slack * self._unit / 2
        widths = self._unit / 4.0 ** np.arange(12)
        rounded = (roundest(middle - width, middle + width) for width in widths)
        return Action(terms, next((each for each in rounded if np.abs(rest - each).sum() <= least), middle))

    def _fits(self, rows: Places) -> Iterator[tuple[list[str], Values]]:
        """Least absolute errors with one term, and with each further one that helps most."""
        names = [name for name in self._names if np.ptp(self.sample[name][rows]) > 0]
        if not names:
            return
        table = np.column_stack([self.sample[name][rows] for name in names])
        spreads, wanted = table.std(axis=0), self.sample.actions[rows] / self._unit
        table = np.column_stack([np.ones(len(rows)), (table - table.mean(axis=0)) / spreads])
        kept, sizes = [0], np.ones(len(rows))
        while len(kept) <= min(_MOST_TERMS, len(names), len(rows) // 4):
            both = np.column_stack([table, wanted]) * np.sqrt(sizes)[:, None]
            rest = both - both[:, kept] @ np.linalg.lstsq(both[:, kept], both)[0]
            helps = (rest[:, -1] @ rest[:, :-1]) ** 2 / ((rest[:, :-1] ** 2).sum(axis=0) + _LEAST_ERROR)
            helps[kept] = -1
            kept.append(int(helps.argmax()))
            for _ in range(_REWEIGHTINGS):
                weighted = table[:, kept].T * sizes
                weights = np.linalg.lstsq(weighted @ table[:, kept], weighted @ wanted)[0]
                sizes = 1 / np.maximum(np.abs(wanted - table[:, kept] @ weights), _LEAST_ERROR)
            places = np.array(kept[1:]) - 1
            if (np.abs(weights := weights[1:] * self._unit / spreads[places]) < 1e9).all() and weights.all():
                yield [names[n] for n in places], weights
