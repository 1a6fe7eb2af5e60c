"""Reading a study's results."""

from functools import lru_cache

from bt_studio.studies.models import Study
from evolution.studies.catalogue import experiment
from evolution.studies.design import Design
from evolution.studies.measures import Measures, Results
from evolution.studies.report import Report

_MOST_NAMED = 5


def report_of(study: Study) -> Report:
    """Of a `counted` study's finished trials."""
    report = _report(study, (study.created_at, study.done))
    if not (report.figures and study.trials.extended().exists()):
        return report
    table, *others = report.figures
    note = f"{table.note} An extended trial counts with its score from before the extension.".strip()
    return report.model_copy(update={"figures": [table.model_copy(update={"note": note}), *others]})


def extended_note(study: Study, design: Design) -> str:
    """Their runs' pages show later scores than the results do."""
    places = study.trials.extended().values_list("cell", "number")
    names = [f"trial {number} of {design.cells[cell].label}" for cell, number in places]
    if not names:
        return ""
    more = f"; and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return (
        f"Extended since the study measured it: {'; '.join(names[:_MOST_NAMED])}{more}."
        " The results keep each score from before that, so that all trials have the planned length."
    )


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
