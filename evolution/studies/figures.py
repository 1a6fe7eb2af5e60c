"""The tables and charts that every kind of study is reported with."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import numpy as np

from evolution.studies.measures import Results
from evolution.studies.report import Box, CellResult, Claim, Curve, Curves, Entry, Figure, Report, TableBlock
from evolution.studies.statistics import ALPHA, Comparison, mean_band, spread

_WHISKER_RANGES = 1.5
_LEAST_P = 0.001
_TONES: dict[str, Literal["success", "warning", "error", "neutral"]] = {
    "holds": "success",
    "in part": "warning",
    "not shown": "neutral",
    "contradicted": "error",
}


def report_of(
    results: Sequence[Results],
    figures: Sequence[Figure],
    comparisons: Sequence[Comparison],
    claims: Iterable[Claim] = (),
) -> Report:
    """The first figure is the main table. `claims` are those that no comparison decides."""
    all_claims = [*_tested_claims(comparisons), *claims]
    verdicts = [_claims_table(all_claims)] if all_claims else []
    paired = [each for each in comparisons if each.pairs]
    shown = [figures[0], *verdicts, *figures[1:], *([_comparisons_table(paired)] if paired else [])]
    return Report(
        cells=[_cell_result(each) for each in results],
        claims=all_claims,
        comparisons=list(comparisons),
        figures=shown if any(each.trials for each in results) else [],
    )


def number(value: float, like: float | None = None) -> str:
    """With the decimals that suit `like`, or else the value itself."""
    size = abs(value if like is None else like)
    return f"{value:,.{0 if size >= 100 else 1 if size >= 10 else 2 if size >= 2 else 3}f}".replace("-", "−")


def mean_entry(values: Sequence[float], planned: int | None = None, aside: str = "") -> Entry:
    """Mean ± sd. It says so when it rests on fewer values than were `planned`."""
    found = spread(values)
    if found.mean is None:
        return Entry(text="–", aside=aside)
    text, numbers = number(found.mean), {"mean": found.mean, "trials": found.trials}
    if found.sd is not None:
        text, numbers = f"{text} ± {number(found.sd, found.mean)}", numbers | {"sd": found.sd}
    short = f"{found.trials} of {planned} trials" if planned and found.trials < planned else ""
    return Entry(text=text, values=numbers, aside="; ".join(filter(None, (short, aside))))


def curves(title: str, results: Mapping[str, Results]) -> Curves:
    bands = {
        label: mean_band([trial.curve for trial in each.trials.values()])
        for label, each in results.items()
        if each.trials
    }
    return Curves(
        title=title,
        note="Mean best fitness by generation, with a 95% confidence band from three trials on.",
        curves=[Curve(label=label, mean=mean, margin=margin) for label, (mean, margin) in bands.items()],
    )


def box(label: str, series: str, values: Sequence[float], published: float | None = None) -> Box:
    low, median, high = np.percentile(values, [25, 50, 75]).tolist()
    reach = _WHISKER_RANGES * (high - low)
    within = [each for each in values if low - reach <= each <= high + reach]
    return Box(
        label=label,
        series=series,
        values=list(values),
        quartiles=[low, median, high],
        whiskers=[min(low, *within), max(high, *within)],
        published=published,
    )


def _cell_result(results: Results) -> CellResult:
    cell, scores = results.cell, dict(results.sample().values)
    return CellResult(row=cell.row, column=cell.column, scores=scores, **dict(spread(results.scores)))


def _tested_claims(comparisons: Sequence[Comparison]) -> Iterable[Claim]:
    for text in dict.fromkeys(each.claim for each in comparisons if each.claim):
        tests = [each for each in comparisons if each.claim == text]
        found = {each.direction for each in tests}
        evidence = "; ".join(map(_evidence, tests))
        verdict = _verdict(found)
        yield Claim.checked({"text": text, "verdict": verdict, "evidence": evidence})


def _verdict(directions: set[int]) -> str:
    if 1 in directions:
        return "holds" if directions == {1} else "in part"
    return "contradicted" if -1 in directions else "not shown"


def _evidence(test: Comparison) -> str:
    if test.difference is None:
        return f"{test.first} − {test.second}: no pair of trials"
    sure = "not testable" if test.p_holm is None else f"p {_p_text(test.p_holm, '= ')}"
    return f"{test.first} − {test.second}: {_signed(test.difference)} ({sure})"


def _claims_table(claims: Sequence[Claim]) -> TableBlock:
    return TableBlock(
        title="The paper’s claims",
        note="“Not shown” means that these trials cannot tell, not that the claim is false.",
        head=["Claim", "Here"],
        rows=[
            [Entry(text=each.text, aside=each.evidence), Entry(text=each.verdict, tone=_TONES[each.verdict])]
            for each in claims
        ],
    )


def _comparisons_table(comparisons: Sequence[Comparison]) -> TableBlock:
    tests = sum(each.p is not None for each in comparisons)
    notes = ["Trials are paired by seed."]
    if tests:
        notes.append(f"Holm’s method corrects each p for the number of tests, {tests},")
        notes.append(f"and the t-test decides at {ALPHA}.")
    if tests < len(comparisons):
        notes.append("A test needs two pairs or more, whose differences are not all the same.")
    return TableBlock(
        title="Significance",
        note=" ".join(notes),
        head=["Comparison", "Pairs", "Difference", "Hedges’ g", "p, t-test", "p, Wilcoxon", "Greater"],
        rows=[_comparison_row(each) for each in comparisons],
    )


def _comparison_row(test: Comparison) -> list[Entry]:
    greater = {1: test.first, -1: test.second}.get(test.direction)
    return [
        Entry(text=f"{test.first} − {test.second}", aside=test.measure),
        Entry(text=str(test.pairs), values={"value": test.pairs}),
        _difference_entry(test),
        _entry(test.effect, f"{test.effect or 0:+.2f}".replace("-", "−")),
        *(_entry(p, _p_text(p or 0)) for p in (test.p_holm, test.p_ranks_holm)),
        Entry(text=greater or "cannot tell", tone="success" if greater else "neutral"),
    ]


def _difference_entry(test: Comparison) -> Entry:
    if test.difference is None or test.interval is None:
        return _entry(test.difference, _signed(test.difference or 0))
    low, high = test.interval
    like = max(abs(low), abs(high))
    return Entry(
        text=_signed(test.difference, like),
        values={"mean": test.difference, "low": low, "high": high},
        aside=f"95%: {number(low, like)} to {number(high, like)}",
    )


def _entry(value: float | None, text: str) -> Entry:
    return Entry(text="–") if value is None else Entry(text=text, values={"value": value})


def _signed(value: float, like: float | None = None) -> str:
    return "+" * (value > 0) + number(value, like)


def _p_text(p: float, equals: str = "") -> str:
    return f"< {_LEAST_P}" if p < _LEAST_P else f"{equals}{p:.{3 if p < 0.1 else 2}f}"
