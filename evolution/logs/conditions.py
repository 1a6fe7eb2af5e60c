"""Finding the condition that best parts some rows, among thresholds, categories, comparisons and sums."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from evolution.logs.columns import MAX_CATEGORIES
from evolution.logs.episodes import Places
from evolution.logs.kernels import add_up
from evolution.logs.sample import Condition, Sample, Terms, Values
from evolution.logs.thresholds import best_cut, weighted_sums

_BINS = MAX_CATEGORIES + 2
_MOST_PAIRED = 20
"""Of a log's columns, only so many are compared with each other: those that tell most on their own."""
_MOST_SUMMED = 30
_UNLIKE_SPREADS = 20
_ROWS_OF_A_SIGN = 2_500
_ROWS_FOR_EDGES = 2_000
_FINALISTS = 3
_OPERATORS = ("<=", ">", "==", "!=")
_GROWING_DISCOUNT = 0.05
_USUAL_SLACK = 0.35
"""Of the price: what a rounder threshold may lose."""


class ConditionFinder:
    """Every column, and every sum and difference of two, is sorted into bins once. A search adds up bins."""

    def __init__(self, sample: Sample, random: np.random.Generator) -> None:
        self._sample, self._random = sample, random
        telling = sorted(sample.varied, key=lambda each: -self._information(each.name))
        self._summed = [each.name for each in telling if each.is_number][:_MOST_SUMMED]
        self._features = [*self._singles(), *self._pairs([each.name for each in telling])]
        self._bins = np.empty((sample.size, len(self._features)), np.uint8)
        self._edges = np.zeros((len(self._features), _BINS))
        self._costs = np.full((len(_OPERATORS), len(self._features), _BINS), np.inf)
        for number, terms in enumerate(self._features):
            self._sort_into_bins(number, terms)

    def narrowing(self, rows: Places, gains: Values) -> Condition | None:
        """The one that makes the gains purest, by FOIL's measure. It may not pay on its own."""
        won, lost = self._sums(*self._some(rows, gains))
        usual = won[0, 0, -1] / (won[0, 0, -1] + lost[0, 0, -1])
        merits = won * np.log((won + usual) / (won + lost + 1) / usual)
        merits = np.where(np.isfinite(self._costs), merits / (1 + _GROWING_DISCOUNT * self._costs), 0)
        best = np.unravel_index(merits.argmax(), merits.shape)
        return self._condition(*best) if merits[best] > 0 else None

    def best(self, rows: Places, gains: Values, price: float) -> Iterator[Condition]:
        """The few that gain most, after the `price` of each unit of their cost."""
        won, lost = self._sums(*self._some(rows, gains))
        merits = won - lost - price * self._costs
        by_feature = merits.max(axis=(0, 2))
        for feature in np.argsort(-by_feature, kind="stable")[:_FINALISTS]:
            if np.isfinite(by_feature[feature]):
                operator, edge = divmod(int(merits[:, feature].argmax()), _BINS)
                yield self.tightened(self._condition(operator, feature, edge), rows, gains, price)

    def tightened(self, condition: Condition, rows: Places, gains: Values, price: float) -> Condition:
        """With the best round threshold."""
        if not condition.is_ordered:
            return condition
        is_below = "<" in condition.operator
        found = best_cut(self._sample, condition.terms, is_below, rows, gains, _USUAL_SLACK * price)
        return found[1] if found else condition

    def tilted(self, condition: Condition, rows: Places, gains: Values, price: float) -> Condition:
        """The best weighted sum near it."""
        if not condition.is_ordered:
            return condition
        near, weights = rows, gains
        if any(
            abs(weight) != 1 for _, weight in condition.terms
        ):  # It is close, so distant rows say nothing.
            distances = np.abs(self._sample.total(condition.terms, rows) - condition.threshold)
            nearest = np.argsort(distances)[: max(len(rows) // 4, 2 * _ROWS_OF_A_SIGN)]
            near, weights = rows[nearest], gains[nearest]
        near, weights = self._some(near, weights)
        sums = weighted_sums(self._sample, condition, self._summed, near, weights)
        cuts = filter(None, (best_cut(self._sample, *each, near, weights) for each in sums))
        best = max(cuts, key=lambda cut: cut[0] - price * cut[1].cost, default=None)
        return self.tightened(best[1], rows, gains, price) if best else condition

    def _some(self, rows: Places, gains: Values) -> tuple[Places, Values]:
        """A few thousand that stand for all."""
        parts = []
        for side in (np.flatnonzero(gains > 0), np.flatnonzero(gains < 0)):
            step = max(len(side) / _ROWS_OF_A_SIGN, 1)
            taken = side[np.arange(self._random.random() * step, len(side), step).astype(int)]
            parts.append((rows[taken], gains[taken] * step))
        return np.concatenate([part[0] for part in parts]), np.concatenate([part[1] for part in parts])

    def _sums(self, rows: Places, gains: Values) -> tuple[Values, Values]:
        """What each condition would win and lose, by operator, feature and bin."""
        sides = []
        for side in (gains > 0, gains < 0):
            sums = np.zeros(self._edges.shape)
            add_up(self._bins, rows[side], np.abs(gains[side]), sums)
            below = sums.cumsum(axis=1)
            sides.append(np.maximum([below, below[:, -1:] - below, sums, below[:, -1:] - sums], 0))
        return sides[0], sides[1]

    def _condition(self, operator: int | np.intp, feature: int | np.intp, edge: int | np.intp) -> Condition:
        threshold, sign = float(self._edges[feature, edge]), _OPERATORS[operator]
        if threshold == np.nextafter(0, -1):
            threshold, sign = 0.0, {"<=": "<", ">": ">="}[sign]
        return Condition(self._features[feature], sign, threshold)

    def _sort_into_bins(self, number: int, terms: Terms) -> None:
        values, column = self._sample.total(terms), self._sample.columns.get(terms[0][0])
        is_ordered = column is None or column.is_number
        edges = _edges(values) if is_ordered or len(terms) > 1 else np.unique(values)
        if values.min() < 0 <= values.max():
            edges = np.union1d(edges, [np.nextafter(0, -1), 0])
        bins = np.searchsorted(edges, values)
        self._bins[:, number], self._edges[number, : len(edges)] = np.minimum(bins, _BINS - 1), edges
        costs = np.array([Condition(terms, "==", 1).cost, Condition(terms, "==", 0).cost])
        costs = costs[(np.abs(edges) <= np.nextafter(0, 1)).astype(int)]
        if is_ordered:
            self._costs[:2, number, : len(edges)] = np.where(edges < values.max(), costs, np.inf)
        if self._sample.is_whole(terms):
            is_one_value = (edges == 0) if len(terms) > 1 else np.diff(edges, prepend=values.min() - 1) <= 1
            is_one_value = (is_one_value & (edges % 1 == 0)) | (not is_ordered and len(terms) == 1)
            self._costs[2:, number, : len(edges)] = np.where(is_one_value, costs + is_ordered / 8, np.inf)

    def _singles(self) -> Iterator[Terms]:
        for column in self._sample.varied:
            yield ((column.name, 1),)
            if self._is_signed(column.name):
                yield ((f"abs({column.name})", 1),)

    def _pairs(self, telling: list[str]) -> Iterator[Terms]:
        sample = self._sample
        for kinds in (("int", "real"), ("category",), ("bool",)):
            chosen = [name for name in telling if sample.columns[name].kind in kinds][:_MOST_PAIRED]
            spreads = {name: sample[name].std() for name in sample.columns if name in chosen}
            for a, b in combinations(spreads, 2):
                if not sample.columns[a].is_number:
                    yield from [((a, 1), (b, -1))] if (sample[a] == sample[b]).any() else []
                elif 1 / _UNLIKE_SPREADS < spreads[a] / spreads[b] < _UNLIKE_SPREADS:
                    yield from (((a, 1), (b, -1)), ((a, 1), (b, 1)))
                    if self._is_signed(a) or self._is_signed(b):
                        first, second = (f"abs({name})" if self._is_signed(name) else name for name in (a, b))
                        yield (first, 1), (second, -1)

    def _is_signed(self, name: str) -> bool:
        """A lone negative value, such as -1, marks something else."""
        values = self._sample[name]
        return bool(values.max() > 0 and np.ptp(values[values < 0] if values.min() < 0 else 0) > 0)

    def _information(self, name: str) -> float:
        """How much it tells of the action, as a chi-squared above chance."""
        values, actions = self._sample[name], self._sample.actions
        counts = np.zeros((_BINS, _BINS))
        bins = np.searchsorted(_edges(values, 8), values), np.searchsorted(_edges(actions, 16), actions)
        np.add.at(counts, bins, 1)
        counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
        return float(
            ((counts - expected) ** 2 / expected).sum() - (counts.shape[0] - 1) * (counts.shape[1] - 1)
        )


def _edges(values: Values, most: int = _BINS - 3) -> Values:
    """The greatest value of each bin."""
    some = np.sort(values[:: max(len(values) // _ROWS_FOR_EDGES, 1)])
    if len(distinct := np.unique(some)) <= most:
        return distinct
    return np.unique(some[np.linspace(0, len(some) - 1, most + 1).astype(int)[1:]])
