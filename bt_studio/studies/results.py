"""Reading a study's results."""

from functools import lru_cache

from bt_studio.studies.models import Study
from evolution.studies.catalogue import experiment
from evolution.studies.measures import Measures, Results
from evolution.studies.report import Report


def report_of(study: Study) -> Report:
    """Of a `counted` study's finished trials."""
    return _report(study, (study.created_at, study.done))


@lru_cache(16)
def _report(study: Study, _version: object) -> Report:
    """A finished trial never changes, so their number tells one state of a study from the next."""
    design = study.read_design()
    trials: list[dict[int, Measures]] = [{} for _ in design.cells]
    for cell, number, measures in study.trials.exclude(measures__isnull=True).values_list(
        "cell", "number", "measures"
    ):
        trials[cell][number] = Measures.checked(measures)
    results = [Results(*each) for each in zip(design.cells, trials, strict=True)]
    return experiment(design.kind).report(design, results)
