"""Starting a trial's run, and measuring it when it has finished. Either is safe to do twice."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.text import Truncator

from bt_studio.core.kernels import warm_up
from bt_studio.core.outages import outage
from bt_studio.mimicry.sources import keep_sources
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run
from bt_studio.studies.models import Study, Trial
from evolution.studies.catalogue import experiment
from evolution.studies.design import Design
from evolution.studies.measures import Measures
from simulation.errors import InputError
from simulation.schema import Json

_LONGEST_LABEL = 80
logger = logging.getLogger(__name__)


def start_trial(study: Study, design: Design, trial: Trial) -> None:
    cell = design.cells[trial.cell]
    name = f"{Truncator(cell.label).chars(_LONGEST_LABEL)}, trial {trial.number}"
    with _failing(trial):
        warm_up(design.game)
        spec, gameplays = experiment(design.kind).trial(design, cell, trial.number)
        with transaction.atomic():
            # The study may have been paused, taken over or deleted since it was read.
            same = Study.objects.filter(pk=study.pk, paused=False, in_terminal=study.in_terminal)
            unstarted = Trial.objects.filter(pk=trial.pk, run=None)
            if same.select_for_update().values("pk").first() and unstarted.exists():
                run = start_run(
                    study.project,
                    spec,
                    user=study.created_by,
                    name=name,
                    in_terminal=study.in_terminal,
                    is_trial=True,
                )
                keep_sources(run, spec, gameplays)
                unstarted.update(run=run)


def measure_trial(design: Design, trial: Trial, run: Run, threads: int | None = None) -> None:
    with _failing(trial):
        spec = run.read_spec()
        if spec.finish_at or spec.generations != design.cells[trial.cell].settings["generations"]:
            raise InputError("Its run was cut short or extended, so it cannot be compared with the others.")
        warm_up(design.game)
        generations = (row.unpack() for row in run.generations.all())
        curve, sizes = zip(*run.generations.values_list("best_fitness", "best_size"), strict=True)
        score, baseline = _scores(run)
        measures = Measures(
            score=score,
            baseline=baseline,
            curve=list(curve),
            size=sizes[-1],
            games=run.games,
            seconds=run.seconds,
            coverage=run.held_out and run.held_out.get("coverage"),
            extra=experiment(design.kind).measure(design, spec, generations, threads),
        )
        Trial.objects.filter(pk=trial.pk, run=run).update(measures=measures.model_dump(mode="json"))


def _scores(run: Run) -> tuple[float, float]:
    tuning: Json = run.tuning
    held_out: Json = run.held_out
    if run.mimics:
        return tuning["training"]["tuned"], tuning["training"]["untuned"]
    return held_out["best"]["mean"], held_out["baseline"]["mean"]


@contextmanager
def _failing(trial: Trial) -> Iterator[None]:
    """A fault fails this trial, and the study carries on."""
    try:
        yield
    except InputError as error:
        Trial.objects.filter(pk=trial.pk).update(error=str(error))
    except Exception as error:
        if outage(error):
            raise
        logger.exception("Trial %s failed", trial.pk)
        Trial.objects.filter(pk=trial.pk).update(error=f"{type(error).__name__}: {error}")
