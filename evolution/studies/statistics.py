"""Summaries of trials, and tests between cells. SciPy is slow to import, so each function imports it."""

from collections.abc import Mapping, Sequence
from math import isclose, sqrt
from statistics import fmean, stdev, variance
from typing import NamedTuple

import numpy as np

from evolution.intervals import student_t
from simulation.schema import Schema

ALPHA = 0.05
_MOST_EXACT_RANKS = 50
_FEWEST_FOR_A_BAND = 3  # That of two trials is so wide that it hides the curves.


class Sample(NamedTuple):
    label: str
    values: Mapping[int, float]
    """By trial number."""

    def constant(self, label: str, value: float) -> "Sample":
        return Sample(label, dict.fromkeys(self.values, value))


class Contrast(NamedTuple):
    measure: str
    first: Sample
    second: Sample
    claim: str = ""
    """A published claim, which needs `first` to be the greater."""


class Spread(Schema):
    trials: int
    mean: float | None
    sd: float | None


class Comparison(Schema):
    """Of the trials that both sides have finished, in pairs that share a seed."""

    measure: str
    first: str
    second: str
    claim: str
    pairs: int
    difference: float | None = None
    interval: tuple[float, float] | None = None
    """95%, for this difference alone."""
    effect: float | None = None
    """Hedges' g."""
    p: float | None = None
    """From the paired t-test. Like `p_ranks`, it is None if there is no spread to test against."""
    p_ranks: float | None = None
    """From Wilcoxon's signed-rank test."""
    p_holm: float | None = None
    p_ranks_holm: float | None = None

    @property
    def direction(self) -> int:
        """1 if the first is significantly greater, -1 if the second is, and otherwise 0."""
        if self.p_holm is None or self.p_holm >= ALPHA or not self.difference:
            return 0
        return 1 if self.difference > 0 else -1


def spread(values: Sequence[float]) -> Spread:
    mean, sd = fmean(values) if values else None, stdev(values) if len(values) > 1 else None
    return Spread(trials=len(values), mean=mean, sd=sd)


def mean_band(curves: Sequence[Sequence[float]]) -> tuple[list[float], list[float] | None]:
    """The mean curve, and half the width of its 95% band. A run that stopped early keeps its last value."""
    longest = max(map(len, curves))
    rows = np.array([np.pad(curve, (0, longest - len(curve)), "edge") for curve in curves])
    if len(rows) < _FEWEST_FOR_A_BAND:
        return rows.mean(axis=0).tolist(), None
    margin = student_t(len(rows) - 1) * rows.std(axis=0, ddof=1) / sqrt(len(rows))
    return rows.mean(axis=0).tolist(), margin.tolist()


def compare(contrasts: Sequence[Contrast]) -> list[Comparison]:
    """Corrected for all of them together."""
    tested = [_compared(each) for each in contrasts]
    corrected = zip(holm([each.p for each in tested]), holm([each.p_ranks for each in tested]), strict=True)
    return [
        each.model_copy(update={"p_holm": p, "p_ranks_holm": ranks})
        for each, (p, ranks) in zip(tested, corrected, strict=True)
    ]


def holm(values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down correction. None stands for a test that was not made."""
    ascending = sorted((p, place) for place, p in enumerate(values) if p is not None)
    corrected: list[float | None] = [None] * len(values)
    highest = 0.0
    for rank, (p, place) in enumerate(ascending):
        corrected[place] = highest = max(highest, min(1, (len(ascending) - rank) * p))
    return corrected


def _compared(contrast: Contrast) -> Comparison:
    measure, first, second, claim = contrast
    shared = sorted(first.values.keys() & second.values.keys())
    ours, theirs = ([sample.values[number] for number in shared] for sample in (first, second))
    names = {"measure": measure, "first": first.label, "second": second.label, "claim": claim}
    return Comparison.checked({**names, "pairs": len(shared), **_tests(ours, theirs)})


def _tests(first: list[float], second: list[float]) -> dict[str, object]:
    from scipy import stats

    differences = [a - b for a, b in zip(first, second, strict=True)]
    if not differences or isclose(min(differences), max(differences), abs_tol=1e-12):
        return {"difference": fmean(differences) if differences else None}
    paired = stats.ttest_rel(first, second)
    return {
        "difference": fmean(differences),
        "interval": tuple(paired.confidence_interval(1 - ALPHA)),
        "effect": _hedges_g(first, second),
        "p": paired.pvalue,
        "p_ranks": _signed_rank_p([each for each in differences if each]),
    }


def _signed_rank_p(differences: list[float]) -> float:
    """SciPy's exact method ignores ties, and its permutations take too long for a page."""
    from scipy import stats

    if len(differences) > _MOST_EXACT_RANKS:
        return float(stats.wilcoxon(differences, method="asymptotic").pvalue)
    ranks = (2 * stats.rankdata(np.abs(differences))).astype(int)  # Doubled, since ties share halves.
    chances = np.ones(1)  # Of each sum of the positive ranks, if every sign is a coin's toss.
    for rank in ranks:
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    positive = ranks[np.array(differences) > 0].sum()
    return min(1.0, 2 * float(chances[: min(positive, ranks.sum() - positive) + 1].sum()))


def _hedges_g(first: list[float], second: list[float]) -> float:
    pooled = sqrt((variance(first) + variance(second)) / 2)
    small_sample = 1 - 3 / (8 * len(first) - 9)
    return (fmean(first) - fmean(second)) / pooled * small_sample
