"""What a study keeps of its finished trials."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from evolution.results import Coverage
from evolution.studies.design import Cell
from evolution.studies.statistics import Sample
from simulation.schema import Json, Schema


class Measures(Schema):
    score: float
    """The best tree's mean in its test; or, for a run that mimics, its similarity."""
    baseline: float
    """The same for the game's baseline, or for the untuned tree."""
    curve: list[float]
    """Each generation's best fitness."""
    size: int
    games: int
    seconds: float
    extra: Json = None
    """From `Experiment.measure`."""
    coverage: Coverage | None = None
    """The games behind `score`. A run that mimics has none, and version 0.1.0 stored none."""


class Results(NamedTuple):
    """One cell's."""

    cell: Cell
    trials: Mapping[int, Measures]
    """By number. One that failed or has not ended is not here."""

    def sample(self, value: Callable[[Measures], float] = lambda each: each.score) -> Sample:
        return Sample(self.cell.label, {number: value(each) for number, each in self.trials.items()})

    @property
    def scores(self) -> list[float]:
        return [each.score for each in self.trials.values()]


def are_unseen(results: Iterable[Results]) -> bool:
    """Whether every trial is known to have been scored in games that it did not train in."""
    return all(each and each.unseen for each in _coverages(results))


def games_text(results: Iterable[Results]) -> str:
    """Words for the games that scored the trials. One tree may meet more distinct games than another."""
    coverages = _coverages(results)
    known = [each for each in coverages if each]
    if not known or len(known) < len(coverages):
        return "games on new seeds" + ", not checked for repeats" * bool(coverages)
    fewest = min(known, key=lambda each: each.distinct)
    text = fewest.model_copy(update={"unseen": all(each.unseen for each in known)}).text()
    return "at least " * any(each.distinct > fewest.distinct for each in known) + text


def _coverages(results: Iterable[Results]) -> list[Coverage | None]:
    return [trial.coverage for each in results for trial in each.trials.values()]
