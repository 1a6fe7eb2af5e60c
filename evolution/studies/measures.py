"""What a study keeps of its finished trials."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from evolution.studies.design import Cell
from evolution.studies.statistics import Sample
from simulation.schema import Json, Schema


class Measures(Schema):
    score: float
    """The best tree's mean on unseen games; or, for a run that mimics, its similarity."""
    baseline: float
    """The same for the game's baseline, or for the untuned tree."""
    curve: list[float]
    """Each generation's best fitness."""
    size: int
    games: int
    seconds: float
    extra: Json = None
    """From `Experiment.measure`."""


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
