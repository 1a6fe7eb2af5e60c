import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from bt_studio.celery import QUEUE, app
from bt_studio.cluster.models import Worker
from bt_studio.cluster.workers import this_worker
from bt_studio.runs import tasks
from bt_studio.runs.models import Run, Status
from evolution.runner import Runner


@pytest.fixture(autouse=True)
def fresh_worker():
    this_worker.begin()
    yield
    this_worker.begin()


@pytest.fixture
def one_generation_a_slice(monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 0)


@pytest.fixture
def add_worker(db):
    """A row that stays alive for the whole test."""
    later = timezone.now() + timedelta(hours=1)
    return lambda **columns: Worker.objects.create(pk=uuid.uuid4(), seen_at=later, **columns)


@pytest.fixture
def assert_as_if_alone():
    """That a run has finished with the history and the score that the library gives on one thread."""

    def check(run, spec):
        run = Run.objects.get(pk=run.pk)
        assert (run.status, run.error) == (Status.FINISHED, "")
        runner = Runner(spec, threads=1)
        expected = [runner.step() for _ in range(spec.generations)]
        assert [row.unpack() for row in run.generations.all()] == expected
        assert (run.games, run.ticks) == (sum(e.games for e in expected), sum(e.ticks for e in expected))
        for stored, result in (run.held_out, runner.test()), (run.tuning, runner.tuning_report()):
            assert stored == (result and result.model_dump(mode="json"))

    return check


@pytest.fixture
def take(add_worker):
    """Takes the next task from a queue, as its name and arguments."""
    add_worker()
    with app.connection_for_write() as connection:

        def take(queue=QUEUE):
            message = connection.default_channel.basic_get(queue, no_ack=True)
            return message and (message.headers["task"], message.decode()[0])

        while take():
            pass
        yield take
