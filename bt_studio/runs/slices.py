"""Advancing a run for a while, in a worker or in a command's own process."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from bt_studio.cluster.leases import Lease, LeaseLostError
from bt_studio.core.kernels import warm_up
from bt_studio.core.outages import retry_in_outage
from bt_studio.runs.models import Generation, Report, Run, Status, Wait, headline_score, run_finishing
from bt_studio.runs.steps import GivingWayError, OutOfTimeError, StepEvaluator, Steps
from evolution import generation
from evolution.runner import Runner
from simulation.errors import InputError
from simulation.evaluation import Evaluator
from simulation.game import Game
from simulation.schema import Json

_PACE_SMOOTHING = 0.3
logger = logging.getLogger(__name__)


def run_in_terminal(run: Run, on_generation: Callable[[Generation], None], threads: int | None = None) -> Run:
    """Advance a run started with `in_terminal` until it ends or is paused, and return it as it then is.

    An interruption, such as Ctrl-C, leaves it paused, to be resumed from its page. An outage is waited out.
    """
    ours = Run.objects.active().filter(pk=run.pk, in_terminal=True)

    def play(lease: Lease[Run]) -> None:
        play_slice(lease, lambda: False, on_generation, partial(StepEvaluator, threads=threads))

    def carry_on() -> Run:
        while lease := Lease.claim(ours.exclude(lease_expires__gt=timezone.now())):
            try:
                lease.carry_out(play)
            except BaseException:
                lease.release(status=Status.PAUSED)
                raise
        return Run.objects.get(pk=run.pk)

    return retry_in_outage(carry_on)


def play_slice(
    lease: Lease[Run],
    should_yield: Callable[[], bool],
    on_generation: Callable[[Generation], None] = lambda _: None,
    evaluator: Callable[[Steps, Game], Evaluator] = StepEvaluator,
) -> None:
    """Store generations until the run ends, the lease is lost, or `should_yield()`."""
    run, steps = lease.row, Steps(lease, should_yield)
    spec = run.read_spec()
    warm_up(run.game, on_wait=lambda: lease.update(holder_waits_for=Wait.COMPILATION))
    spec.objective.warm_up()
    lease.update(holder_waits_for="")
    from_checkpoint = partial(Runner, spec, evaluator=partial(evaluator, steps))
    runner = from_checkpoint(run.state.checkpoint)
    try:
        while not runner.finished:
            try:
                row = _step(lease, runner, steps)
            except OutOfTimeError:
                runner = from_checkpoint(run.state.checkpoint)
                _drop_generation(lease, runner, steps)
                break
            on_generation(row)
            if should_yield() and not runner.finished:
                return
        _finish(lease, runner, steps)
    except GivingWayError:
        steps.store()
    except LeaseLostError:
        steps.store()
        raise


def _drop_generation(lease: Lease[Run], runner: Runner, steps: Steps) -> None:
    """Its time is spent all the same."""
    runner.spend(steps.seconds)
    state = lease.row.state
    state.checkpoint = runner.state() if runner.generations_done else None
    with _ctrl_c_held_back(), transaction.atomic():
        lease.update(seconds=F("seconds") + steps.seconds)
        state.save(update_fields=["checkpoint"])
        steps.end()
    if not runner.generations_done:
        raise InputError(
            f"Its time limit of {runner.spec.stop.minutes:g} min passed in its first generation, so it has "
            "no result. Run it again with more time, fewer games or a smaller population."
        )


def _step(lease: Lease[Run], runner: Runner, steps: Steps) -> Generation:
    run = lease.row
    steps.begin(runner.seconds_left)
    earlier = steps.seconds
    row = _row(run, runner.step())
    runner.spend(earlier)
    run.state.checkpoint, row.seconds = runner.state(), steps.seconds
    run.pace = row.seconds if run.pace is None else run.pace + _PACE_SMOOTHING * (row.seconds - run.pace)
    with _ctrl_c_held_back(), transaction.atomic():
        lease.update(
            stopping=runner.stopping.model_dump(mode="json"),
            generations_done=row.number,
            best_fitness=row.best_fitness,
            games=F("games") + row.games,
            ticks=F("ticks") + row.ticks,
            seconds=F("seconds") + row.seconds,
            pace=run.pace,
            crashes=0,
        )
        run.state.save(update_fields=["checkpoint"])
        row.save()
        steps.end()
    run.generations_done = row.number
    return row


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """An interrupt in mid-transaction can leave it open, and the pause that follows is then rolled back."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = threading.Event()
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed.is_set():
            signal.raise_signal(signal.SIGINT)


def _row(run: Run, result: generation.Generation) -> Generation:
    return Generation(run=run, number=result.index + 1, packed=result.to_bytes(), **result.summary())


def _finish(lease: Lease[Run], runner: Runner, steps: Steps) -> None:
    lease.update(holder_waits_for=Wait.HELD_OUT)
    steps.begin()
    results = {"held_out": runner.test(), "tuning": runner.tuning_report()}
    columns = {name: result and result.model_dump(mode="json") for name, result in results.items()}
    report = runner.report()
    with transaction.atomic():
        lease.update()
        if report:
            Report.objects.update_or_create(run=lease.row, defaults={"data": report.model_dump(mode="json")})
        run_finishing.send(Run, run_id=lease.row.pk)
        lease.release(
            status=Status.FINISHED,
            ended_at=timezone.now(),
            seconds=F("seconds") + steps.seconds,
            **columns,
            score=headline_score(**columns),
            scored_generation=runner.generations_done,
            earlier_scores=_earlier_scores(lease.row, runner.generations_done),
            stopping=runner.stopping.model_dump(mode="json"),
        )
        steps.end()
    logger.info("Run %s finished after %s generations.", lease.row.pk, runner.generations_done)


def _earlier_scores(run: Run, now_scored: int) -> list[Json]:
    """With the score that is about to be replaced, if there is one."""
    scores = list(run.earlier_scores)
    tuned: Json = run.tuning and run.tuning["held_out"]
    if (run.held_out or tuned) and run.scored_generation != now_scored:
        best = run.held_out["best"] if run.held_out else {"mean": tuned["tuned"]}
        scores.append({"generation": run.scored_generation, **best})
    return scores
