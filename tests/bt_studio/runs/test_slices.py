import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from bt_studio.cluster.leases import MAX_CRASHES, Lease
from bt_studio.cluster.models import Worker
from bt_studio.runs import services, tasks
from bt_studio.runs.models import Run, Status, Wait
from bt_studio.runs.progress import Outlook
from bt_studio.runs.slices import run_in_terminal
from bt_studio.serving.worker import sweep
from evolution.runner import Runner
from tests.working import advance, advance_next, work_until_idle

LONG_AGO = timezone.now() - timedelta(hours=1)


@pytest.fixture(autouse=True)
def one_generation_a_slice(monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 0)


def claim():
    return Lease.claim(Run.waiting())


def assert_same_as_unbroken(run, spec):
    runner = Runner(spec)
    expected = [runner.step() for _ in range(spec.generations)]
    run.refresh_from_db()
    assert [row.unpack() for row in run.generations.all()] == expected
    assert (run.status, run.generations_done) == (Status.FINISHED, spec.generations)
    assert run.games == sum(each.games for each in expected)
    assert run.held_out == runner.test().model_dump(mode="json")


def during_generation(monkeypatch, index, event):
    """Have `event` happen once, after that generation is computed and before it is stored."""
    step, pending = Runner.step, [event]

    def interrupted_step(runner):
        generation = step(runner)
        if generation.index == index and pending:
            pending.pop()()
        return generation

    monkeypatch.setattr(Runner, "step", interrupted_step)


def test_slices_and_spare_messages_change_nothing(queued_run, tiny_spec):
    for _ in range(10):
        advance_next()
    assert_same_as_unbroken(queued_run, tiny_spec)


def test_runs_take_turns(queued_run, project, tiny_spec):
    services.start_run(project, tiny_spec)
    for _ in range(4):
        advance_next()
    assert [run.generations_done for run in Run.objects.all()] == [2, 2]


def test_a_held_run_is_left_alone(queued_run):
    assert claim()
    assert claim() is None


def test_a_stalled_holder_stores_nothing_after_a_takeover(queued_run, tiny_spec):
    stalled = claim()
    Run.objects.update(lease_expires=LONG_AGO)
    advance_next()
    advance(stalled, lambda: False)
    assert queued_run.generations.count() == 1
    work_until_idle()
    assert_same_as_unbroken(queued_run, tiny_spec)


def test_nothing_is_stored_after_a_pause(queued_run, tiny_spec, monkeypatch):
    during_generation(monkeypatch, 2, lambda: services.pause(queued_run))
    work_until_idle()
    assert queued_run.generations.count() == 2
    services.resume(queued_run)
    work_until_idle()
    assert_same_as_unbroken(queued_run, tiny_spec)


def test_a_quick_pause_and_resume_doubles_no_generation(queued_run, tiny_spec, monkeypatch):
    def overtake():
        services.pause(queued_run)
        services.resume(queued_run)
        advance(claim(), lambda: True)

    during_generation(monkeypatch, 1, overtake)
    work_until_idle()
    assert_same_as_unbroken(queued_run, tiny_spec)


def test_a_cancel_in_the_last_generation_holds(queued_run, monkeypatch):
    during_generation(monkeypatch, 3, lambda: services.cancel(queued_run))
    work_until_idle()
    queued_run.refresh_from_db()
    assert (queued_run.status, queued_run.generations.count()) == (Status.CANCELLED, 3)


def test_extending_gives_the_history_of_a_longer_run(queued_run, tiny_spec, monkeypatch):
    during_generation(monkeypatch, 3, lambda: services.extend(queued_run, 1))
    work_until_idle()
    services.extend(queued_run, 2)
    assert queued_run.scored_generation == 5
    work_until_idle()
    assert_same_as_unbroken(queued_run, tiny_spec.extended(3))


def test_a_failed_run_says_why_keeps_its_generations_and_can_be_retried(queued_run, tiny_spec, monkeypatch):
    during_generation(monkeypatch, 2, lambda: 1 / 0)
    work_until_idle()
    queued_run.refresh_from_db()
    assert (queued_run.status, queued_run.error) == (Status.FAILED, "ZeroDivisionError: division by zero")
    assert queued_run.generations.count() == 2
    services.resume(queued_run)
    work_until_idle()
    assert_same_as_unbroken(queued_run, tiny_spec)


def test_a_run_that_keeps_killing_workers_fails(queued_run):
    for _ in range(MAX_CRASHES):
        claim()
        Run.objects.update(lease_expires=LONG_AGO)
    advance_next()
    assert "died 5 times" in Run.objects.get(status=Status.FAILED).error


class TestInTerminal:
    @pytest.fixture
    def run(self, project, tiny_spec):
        return services.start_run(project, tiny_spec, in_terminal=True)

    def test_workers_never_take_it_even_when_extended(self, run, tiny_spec):
        seen = []

        def on_generation(row):
            seen.append(row.number)
            if row.number == 2:
                services.extend(run, 1)
            assert claim() is None

        assert claim() is None
        run_in_terminal(run, on_generation)
        assert seen == [1, 2, 3, 4, 5]
        assert_same_as_unbroken(run, tiny_spec.extended(1))

    def test_ctrl_c_pauses_it_and_a_worker_can_resume_it(self, run, tiny_spec):
        def interrupt(_):
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            run_in_terminal(run, interrupt)
        services.resume(run)
        work_until_idle()
        assert_same_as_unbroken(run, tiny_spec)

    def test_it_shows_as_paused_while_its_command_is_silent(self, run):
        statuses = []

        def fall_silent(row):
            if row.number == 2:
                Run.objects.update(lease_expires=LONG_AGO, waiting_since=LONG_AGO)
            sweep()
            statuses.append(Run.objects.get().status)

        assert run_in_terminal(run, fall_silent).status == Status.FINISHED
        assert statuses == ["running", "paused", "running", "running"]


def test_a_run_says_what_it_waits_for(queued_run, project, tiny_spec):
    def waits():
        return [Outlook().waiting_for(run) for run in Run.objects.order_by("pk")]

    services.start_run(project, tiny_spec)
    assert waits() == [Wait.WORKER, Wait.WORKER]
    Worker.objects.create(pk=uuid.uuid4(), seen_at=timezone.now() + timedelta(hours=1))
    lease = claim()
    assert waits() == [None, Wait.TURN]
    lease.update(holder_waits_for=Wait.COMPILATION)
    assert waits() == [Wait.COMPILATION, Wait.COMPILATION]


def test_time_left_allows_for_other_runs(queued_run, project, tiny_spec):
    services.start_run(project, tiny_spec.extended(6))
    Run.objects.update(pace=2)
    Worker.objects.create(pk=uuid.uuid4(), seen_at=timezone.now() + timedelta(hours=1))
    assert [Outlook().seconds_left(run) for run in Run.objects.order_by("pk")] == [8 + 8, 20 + 8]
