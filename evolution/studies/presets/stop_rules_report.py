"""The stop-rule study's table, its Figure 1 and its claims."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from evolution.studies.figures import box, curves, mean_entry, report_of
from evolution.studies.measures import Results
from evolution.studies.report import Boxes, Claim, Entry, Point, Report, Scatter, TableBlock
from evolution.studies.statistics import Comparison, Contrast, Sample, compare

VALUES = {
    "NG": (30, 50, 100, 200),
    "AO": (1, 1.5, 2, 2.5),
    "RT": (1 / 2, 1 / 4, 1 / 8, 1 / 16),
    "FT": (20, 22, 24, 26, 28, 30),
    "FI": (3, 7, 10, 15),
}
"""Each rule's values, with the strictest last."""

_PUBLISHED_COMPLETION = {"RT n/16": 67, "FT 24": 78, "FT 26": 22, "FT 28": 0, "FT 30": 0}
"""In per cent. All the paper's runs met the others."""
_EXTREMES = (("NG 200", "NG 30"), ("RT n/16", "RT n/2"), ("FT 26", "FT 20"), ("FI 15", "FI 3"))
"""The strictest value that the paper's runs met, and the most lenient, for each rule but AO."""


def label(code: str, value: float) -> str:
    return f"RT n/{1 / value:.0f}" if code == "RT" else f"{code} {value:g}"


_LABELS = {label(code, value): code for code, values in VALUES.items() for value in values}
_AGE_STEPS = list(pairwise(label("AO", value) for value in VALUES["AO"]))


def stop_rules_report(results: Results, rival: str, is_whole: bool) -> Report:
    """`is_whole`: whether all of the paper's runs have been played, at their full length."""
    scores = {stop: values for stop in _LABELS if (values := _values(results, stop, "score"))}
    points = [
        Point(label=stop, series=_LABELS[stop], x=fmean(_values(results, stop, "generations")), y=fmean(each))
        for stop, each in scores.items()
    ]
    comparisons = compare(list(_contrasts(results, rival)))
    figures = (
        _table(results, rival),
        Scatter(title="Figure 1: score against generations", x="Generations", y="Score", points=points),
        curves("Learning", {results.cell.label: results}),
        Boxes(
            title="Score at the stop", boxes=[box(stop, _LABELS[stop], each) for stop, each in scores.items()]
        ),
    )
    claims = _absences(results, comparisons, is_whole)
    return report_of([results], figures, comparisons, claims)


def _sample(results: Results, stop: str, measure: str) -> Sample:
    """Of the runs that met the rule."""
    met = {number: trial.extra[stop] for number, trial in results.trials.items() if stop in trial.extra}
    return Sample(stop, {number: found[measure] for number, found in met.items()})


def _values(results: Results, stop: str, measure: str) -> list[float]:
    return list(_sample(results, stop, measure).values.values())


def _table(results: Results, rival: str) -> TableBlock:
    def row(stop: str) -> list[Entry]:
        share = 100 * len(_values(results, stop, "score")) / max(len(results.trials), 1)
        shares = (share, _PUBLISHED_COMPLETION.get(stop, 100))
        met = (Entry(text=f"{each:.0f}%", values={"value": each}) for each in shares)
        measures = ("generations", "score", "fresh", "wins")
        return [Entry(text=stop), *met, *(mean_entry(_values(results, stop, each)) for each in measures)]

    return TableBlock(
        title="Each rule and value",
        note=f"Mean ± sd over those of the {len(results.trials)} finished runs that met the rule. "
        "NG: generations; AO: age of outliers; RT: replacement rate; FT: fitness threshold; FI: improvement. "
        "The score is the top fitness at the stop, which luck inflates. The fresh score is from new games.",
        head=[
            "Rule",
            "Met by",
            "In the paper",
            "Generations",
            "Score",
            "Fresh score",
            f"% won against {rival}",
        ],
        rows=[row(stop) for stop in _LABELS],
    )


def _contrasts(results: Results, rival: str) -> Iterator[Contrast]:
    def pair(measure: str, first: str, second: str) -> tuple[Sample, Sample]:
        return _sample(results, first, measure), _sample(results, second, measure)

    for extremes in _EXTREMES:
        yield Contrast("score", *pair("score", *extremes), "A stricter value gives a higher score.")
    for extremes in _EXTREMES:
        claim = "A stricter value gives more wins against another rival."
        yield Contrast(f"wins against {rival}, %", *pair("wins", *extremes), claim)
    for strictest, _ in _EXTREMES:
        yield Contrast("score", *pair("score", strictest, "AO 2.5"), "The age of outliers is the worst rule.")
    for lenient, stricter in _AGE_STEPS:
        yield Contrast("score", *pair("score", stricter, lenient))
    for stop in "RT n/8", "RT n/16":
        if _values(results, stop, "score"):
            claim = "The replacement rate gives a higher score for its generations than a fixed number does."
            yield Contrast("score", _sample(results, stop, "score"), _at_equal_cost(results, stop), claim)


def _at_equal_cost(results: Results, stop: str) -> Sample:
    """The score had every run stopped at the generation where this rule stops on average."""
    count = round(fmean(_values(results, stop, "generations")))
    return results.sample(lambda trial: trial.curve[:count][-1])._replace(label=f"NG {count}")


def _absences(results: Results, comparisons: Sequence[Comparison], is_whole: bool) -> Iterator[Claim]:
    """Claims that something does not happen. A smaller study can refute them, but not bear them out."""

    def claim(text: str, count: int, evidence: str) -> Claim:
        verdict = "contradicted" if count else "holds" if is_whole else "not shown"
        return Claim.checked({"text": text, "verdict": verdict, "evidence": f"{count} of {evidence}"})

    differing = sum(bool(each.direction) for each in comparisons if (each.second, each.first) in _AGE_STEPS)
    yield claim(
        "Neighbouring values of the age rule do not differ.", differing, f"{len(_AGE_STEPS)} steps do"
    )
    reached = len(_values(results, "FT 28", "score"))
    yield claim("No run reaches a score of 28.", reached, f"{len(results.trials)} runs did")
