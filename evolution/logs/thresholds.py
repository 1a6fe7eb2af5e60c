"""The best condition on given terms, and the best weighted sum near a given condition.

Both take some rows, and for each its `gains`: how much better it is that the condition holds there than not.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from evolution.logs.episodes import Places
from evolution.logs.sample import Condition, Mask, Sample, Terms, Values
from evolution.sums import roundest, significant

MOST_TERMS = 4
_MOST_DIGITS = 3
_ROUNDING_ERROR = 1e-9
_STEPS, _HALVINGS = 10, 4
_FIRST_SHARPNESS = 3.0
_RIDGE = 2e-3


def best_cut(
    sample: Sample, terms: Terms, is_below: bool, rows: Places, gains: Values, slack: float = 0
) -> tuple[float, Condition] | None:
    """With its gain. Its threshold is the roundest of those that lose at most `slack`."""
    values = sample.total(terms, rows)
    order = np.argsort(values)
    values, below = values[order], np.cumsum(gains[order])
    is_exact = len(terms) == 1 or sample.is_whole(terms)
    error = 0 if is_exact else _ROUNDING_ERROR * np.abs(values).max(initial=0)
    cuts = np.flatnonzero(np.diff(values) > 4 * error)
    if not len(cuts):
        return None
    merits = below[cuts] if is_below else below[-1] - below[cuts]
    best = int(merits.argmax())
    worse = np.r_[-1, np.flatnonzero(merits < merits[best] - slack), len(cuts)]
    after = np.searchsorted(worse, best)
    low, high = values[cuts[worse[after - 1] + 1]], values[cuts[worse[after] - 1] + 1]
    threshold = 0.0 if low <= 0 <= high else roundest(low + error, high - error)
    counts = {"<=": np.searchsorted(values, threshold, "right"), "<": np.searchsorted(values, threshold)}
    under = {operator: float(below[count - 1]) if count else 0 for operator, count in counts.items()}
    operator = (max if is_below else min)(under, key=under.__getitem__)
    condition = Condition(terms, operator, threshold)
    return (under[operator], condition) if is_below else (below[-1] - under[operator], condition.opposite())


def weighted_sums(
    sample: Sample, start: Condition, names: Sequence[str], rows: Places, gains: Values
) -> Iterator[tuple[Terms, bool]]:
    """Sums of a few of `names`, with round weights, each with whether to be below its threshold.

    A soft boundary is fitted over all the names, from `start`, and the least useful are dropped one by one.
    """
    names = [name for name in dict.fromkeys([*dict(start.terms), *names]) if np.ptp(sample[name][rows]) > 0]
    if len(names) < 2 or not (margins := sample.total(start.terms, rows) - start.threshold).std():
        return
    table = np.column_stack([sample[name][rows] for name in names])
    spreads = table.std(axis=0)
    table = np.column_stack([(table - table.mean(axis=0)) / spreads, np.ones(len(rows))])
    sharpness = _FIRST_SHARPNESS / margins.std() * (-1 if "<" in start.operator else 1)
    weights = sharpness * np.r_[[dict(start.terms).get(name, 0) for name in names] * spreads, margins.mean()]
    kept, sizes = list(range(len(names) + 1)), np.abs(gains) / np.abs(gains).mean()
    weights, inverse = _fitted(table, gains > 0, sizes, weights)
    while len(kept) > 2:
        if len(kept) <= MOST_TERMS + 1:
            weights, inverse = _fitted(table[:, kept], gains > 0, sizes, weights)
            yield from _rounded([names[n] for n in kept[:-1]], weights[:-1] / spreads[kept[:-1]])
        least = int((weights**2 / inverse.diagonal())[:-1].argmin())
        shift = inverse[least] / inverse[least, least]
        weights, inverse = weights - weights[least] * shift, inverse - np.outer(shift, inverse[least])
        weights, inverse = np.delete(weights, least), np.delete(np.delete(inverse, least, 0), least, 1)
        del kept[least]


def _fitted(table: Values, wanted: Mask, sizes: Values, weights: Values) -> tuple[Values, Values]:
    """Gauss-Newton on a sigmoid's squared error, which noise cannot drag far. Also the inverse Hessian."""

    def judged(weights: Values) -> tuple[float, Values]:
        shares = (1 + np.tanh(table @ weights / 2)) / 2
        return sizes @ (wanted - shares) ** 2 + _RIDGE * weights @ weights, shares

    loss, shares = judged(weights)
    for _ in range(_STEPS):
        slopes = shares * (1 - shares)
        inverse = np.linalg.inv((table.T * (sizes * slopes**2)) @ table + _RIDGE * np.eye(len(weights)))
        step = inverse @ (table.T @ (sizes * slopes * (wanted - shares)) - _RIDGE * weights)
        trials = (weights + step / 2**halving for halving in range(_HALVINGS))
        better = next(((each, *new) for each in trials if (new := judged(each))[0] < loss), None)
        if better is None:
            break
        weights, loss, shares = better
    return weights, np.asarray(inverse, np.float64)


def _rounded(names: Sequence[str], weights: Values) -> Iterator[tuple[Terms, bool]]:
    """Any weight may be the one that is 1, but only its fewest digits are worth trying for each."""
    sums = {}
    for digits in range(1, _MOST_DIGITS + 1):
        for unit in filter(None, weights if digits < _MOST_DIGITS else weights[:1]):
            terms = tuple(
                (name, significant(each / unit, digits)) for name, each in zip(names, weights, strict=True)
            )
            sums[terms] = bool(unit < 0)
    return (each for each in sums.items() if all(1e-9 < abs(weight) < 1e9 for _, weight in each[0]))
