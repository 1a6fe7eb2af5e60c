"""Zhang et al. (2018): Table 2, and Figures 6 to 11."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean, median
from typing import NamedTuple

from evolution.studies.design import Cell, Design
from evolution.studies.experiment import Preset, Size
from evolution.studies.figures import box, curves, mean_entry, number, report_of
from evolution.studies.measures import Results
from evolution.studies.report import Boxes, Entry, Figure, Report, TableBlock
from evolution.studies.statistics import Contrast, Sample, compare
from simulation.errors import InputError
from simulation.schema import Json

_METHODS = ("ebt", "ebt-dc", "ebt-sc", "ebt-hc")
_STATIC = ("ebt-sc", "ebt-hc")
_BASE = "base"
_SCORE = "score on unseen games"
_PUBLISHED_BASE = ((5978.8, 361.1), (6168.4, 609.4), (7173.5, 402.2), (7406.5, 258.2))
_TABLE_2 = {
    "crossover": {
        0.6: ((6011.8, 320.2), (5734.6, 347.3), (7344.8, 428.4), (7324.5, 221.8)),
        0.7: ((5768.0, 341.6), (5930.9, 572.2), (7174.5, 454.0), (7371.0, 224.0)),
        0.8: ((5781.7, 267.9), (6274.8, 728.5), (7169.6, 353.1), (7419.5, 218.5)),
        0.9: _PUBLISHED_BASE,
    },
    "new_chromosomes": {
        0.1: ((5886.4, 282.9), (5962.3, 311.3), (7353.6, 274.9), (7350.0, 221.4)),
        0.2: ((5471.7, 769.9), (6105.8, 592.1), (7197.0, 369.3), (7300.5, 344.9)),
        0.3: _PUBLISHED_BASE,
    },
    "mutation": {
        0.01: (*_PUBLISHED_BASE[:2], (6720.7, 606.6), (6737.2, 262.6)),
        0.1: ((6456.9, 523.0), (6087.7, 473.0), *_PUBLISHED_BASE[2:]),
    },
}
"""The published mean and sd of each of `_METHODS`."""
_FIGURES = {_BASE: (6, 9), "crossover": (6, 9), "new_chromosomes": (7, 10), "mutation": (8, 11)}
_WITH_STATIC = (("ebt-sc", "ebt"), ("ebt-hc", "ebt-dc"))
_WITH_DYNAMIC = (("ebt-dc", "ebt"), ("ebt-hc", "ebt-sc"))


class _Row(NamedTuple):
    setting: str
    value: float | None
    results: dict[str, Results]
    published: dict[str, tuple[float, float]]

    @property
    def label(self) -> str:
        return self.setting if self.value is None else f"{self.setting} {self.value}"


class HybridConstraints(Preset):
    name = "hybrid-constraints"
    title = "Hybrid constraints"
    help = "Do a static and a dynamic constraint evolve better Pac-Man trees? Zhang et al. (2018)."
    caveat = (
        "The paper gives neither its distance thresholds nor its ghosts’ script, "
        "so its scores are only roughly comparable with ours."
    )
    game = "pacman"
    opponent = "communicating"
    sizes = {
        "quick": Size(
            "3 trials of 10 small generations",
            {"trials": 3, "population": 24, "generations": 10, "games": 5},
            seconds=0.5,
        ),
        "paper": Size(
            "10 trials of 100 generations",
            {"trials": 10, "population": 100, "generations": 100, "games": 100},
            seconds=35,
        ),
    }
    choices = {
        "rows": {
            "all": "All of Table 2",
            _BASE: "The base row alone",
            "crossover": "Crossover (Figures 6 and 9)",
            "new_chromosomes": "New chromosomes (Figures 7 and 10)",
            "mutation": "Mutation (Figures 8 and 11)",
        }
    }

    def cells(self, settings: Mapping[str, Json], chosen: Mapping[str, str]) -> list[Cell]:
        """The base row is in each third of the table, and is run once."""
        for name in settings.keys() & _TABLE_2.keys():
            raise InputError("is set by the rows of Table 2; a grid of your own can change it", field=name)
        shared = {"vocabulary": "paper", **settings}
        cells = [_cell(_BASE, method, shared) for method in _METHODS]
        for name, values in _TABLE_2.items():
            if chosen["rows"] in ("all", name):
                cells += [
                    _cell(f"{name} {value}", method, shared | {name: value})
                    for value in values
                    for method in _METHODS
                    if value != _base_values(method)[name]
                ]
        return cells

    def report(self, design: Design, results: Sequence[Results]) -> Report:
        base = {each.cell.method: each for each in results if each.cell.row == _BASE}
        rows = list(_rows(results)) or [_Row(_BASE, None, base, _by_method(_PUBLISHED_BASE))]
        contrasts = [*_base_contrasts(base), *_other_contrasts(rows, base)]
        return report_of(results, [_table(rows, design.trials), *_charts(rows)], compare(contrasts))


def _base_values(method: str) -> dict[str, float]:
    return {"crossover": 0.9, "new_chromosomes": 0.3, "mutation": 0.1 if method in _STATIC else 0.01}


def _cell(row: str, method: str, settings: dict[str, Json]) -> Cell:
    return Cell(row=row, column=method, method=method, settings=_base_values(method) | settings)


def _by_method(published: Sequence[tuple[float, float]]) -> dict[str, tuple[float, float]]:
    return dict(zip(_METHODS, published, strict=True))


def _rows(results: Sequence[Results]) -> Iterator[_Row]:
    """The thirds of Table 2 that were run, with the base cells in their places."""
    found = {(each.cell.row, each.cell.method): each for each in results}
    for name, values in _TABLE_2.items():
        if any(row.startswith(name) for row, _ in found):
            for value, published in values.items():
                cells = {each: found.get((f"{name} {value}", each), found[_BASE, each]) for each in _METHODS}
                yield _Row(name, value, cells, _by_method(published))


def _table(rows: Sequence[_Row], trials: int) -> TableBlock:
    def entry(row: _Row, method: str) -> Entry:
        mean, sd = row.published[method]
        ours = mean_entry(row.results[method].scores, trials, f"paper: {number(mean)} ± {number(sd)}")
        return ours.model_copy(update={"values": ours.values | {"paper mean": mean, "paper sd": sd}})

    return TableBlock(
        title="Table 2",
        note="The best tree’s score on 1,000 unseen games: mean ± sd over the trials.",
        head=["Setting", *_METHODS],
        rows=[[Entry(text=row.label), *(entry(row, method) for method in _METHODS)] for row in rows],
    )


def _charts(rows: Sequence[_Row]) -> Iterator[Figure]:
    for row in rows:
        yield curves(f"Figure {_FIGURES[row.setting][0]}: {row.label}", row.results)
    for setting in dict.fromkeys(row.setting for row in rows):
        boxes = [
            box(
                f"{method}, {row.value}" if row.value else method,
                method,
                each.scores,
                row.published[method][0],
            )
            for row in rows
            if row.setting == setting
            for method, each in row.results.items()
            if each.scores
        ]
        yield Boxes(
            title=f"Figure {_FIGURES[setting][1]}: {setting}", note="Score on unseen games.", boxes=boxes
        )


def _base_contrasts(base: Mapping[str, Results]) -> Iterator[Contrast]:
    scores = {method: each.sample()._replace(label=method) for method, each in base.items()}
    claims = dict.fromkeys(_WITH_STATIC, "The static constraint gives better trees.") | {
        pair: f"The dynamic constraint gives better trees: {pair[0]} beats {pair[1]}."
        for pair in _WITH_DYNAMIC
    }
    for pair in dict.fromkeys([*claims, *combinations(reversed(_METHODS), 2)]):
        yield Contrast(_SCORE, scores[pair[0]], scores[pair[1]], claims.get(pair, ""))

    speeds = {
        method: each.sample(lambda trial: fmean(trial.curve))._replace(label=method)
        for method, each in base.items()
    }
    for kind, pairs in ("static", _WITH_STATIC), ("dynamic", _WITH_DYNAMIC):
        for first, second in pairs:
            claim = f"The {kind} constraint speeds up learning."
            yield Contrast(
                "best fitness, averaged over the generations", speeds[first], speeds[second], claim
            )

    unsteady, steady = (_deviations(scores[method]) for method in _STATIC)
    yield Contrast("distance from the median score", unsteady, steady, "ebt-hc is steadier than ebt-sc.")
    hand = base["ebt-hc"].sample(lambda trial: trial.baseline)._replace(label="hand")
    yield Contrast(_SCORE, scores["ebt-hc"], hand, "ebt-hc beats the handwritten tree.")


def _other_contrasts(rows: Sequence[_Row], base: Mapping[str, Results]) -> Iterator[Contrast]:
    for row in rows:
        for first, second in _WITH_DYNAMIC:
            if row.results[first] is not base[first]:
                yield Contrast(_SCORE, row.results[first].sample(), row.results[second].sample())
        if (row.setting, row.value) == ("mutation", 0.01):
            for method in _STATIC:
                claim = "The static constraint needs the higher mutation probability."
                yield Contrast(_SCORE, base[method].sample(), row.results[method].sample(), claim)


def _deviations(sample: Sample) -> Sample:
    """As in the Brown-Forsythe test."""
    centre = median(sample.values.values() or [0])
    return sample._replace(values={trial: abs(value - centre) for trial, value in sample.values.items()})
