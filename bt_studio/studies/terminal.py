"""Advancing a study in a command's own process."""

from collections.abc import Callable

from bt_studio.runs.models import Run, Status
from bt_studio.runs.slices import run_in_terminal
from bt_studio.studies import services
from bt_studio.studies.models import Study, Trial
from bt_studio.studies.trials import measure_trial, start_trial


def study_in_terminal(study: Study, on_generation: Callable[[Trial, int], None], threads: int | None) -> None:
    """Until every trial has ended, or the study is paused or taken over. An interruption pauses it."""
    services.take_into_terminal(study)
    design = study.read_design()
    ours = Trial.objects.filter(study=study, study__in_terminal=True, study__paused=False)
    try:
        while trial := ours.pending().first():
            run = Run.objects.filter(trial=trial).first()
            if run is None:
                start_trial(study, design, trial)
            elif run.status == Status.FINISHED:
                measure_trial(design, trial, run, threads)
            elif not _played(trial, run, on_generation, threads):
                return
    finally:
        if ours.pending().exists():
            study.pause()


def _played(trial: Trial, run: Run, on_generation: Callable[[Trial, int], None], threads: int | None) -> bool:
    """False if someone else has paused the run or taken it."""
    run = run_in_terminal(run, lambda row: on_generation(trial, row.number), threads)
    return not run.is_active and run.status != Status.PAUSED
