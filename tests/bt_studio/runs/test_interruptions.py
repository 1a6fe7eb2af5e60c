"""Stopping and giving way in the middle of a generation. The clock moves a second a batch."""

import time
import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from bt_studio.cluster.models import Worker
from bt_studio.cluster.workers import this_worker
from bt_studio.runs import services
from bt_studio.runs.models import Run, Status, Wait
from bt_studio.runs.progress import Outlook
from evolution.runner import Runner
from evolution.spec import RunSpec
from simulation.games import game_class
from tests.working import advance_next, work_until_idle

SIZE = {"population": 12, "generations": 2, "games": 30, "tick_limit": 40}


@pytest.fixture
def whole_generations():
    """Not here."""


class Games:
    """Counts Pac-Man's games and batches, and does what the test says after some batch."""

    def __init__(self):
        self.games = self.batches = self.seconds = 0
        self.after_batch = lambda: None

    def played(self, count):
        self.games, self.batches, self.seconds = self.games + count, self.batches + 1, self.seconds + 1
        self.after_batch()


@pytest.fixture
def games(monkeypatch):
    games, pacman = Games(), game_class("pacman")
    play = pacman.play

    def counted_play(game, program, scenarios):
        games.played(len(scenarios))
        return play(game, program, scenarios)

    monkeypatch.setattr(pacman, "play", counted_play)
    monkeypatch.setattr(pacman, "held_out_games", 1_200)
    monkeypatch.setattr(time, "monotonic", lambda: games.seconds)
    monkeypatch.setattr(this_worker.row, "threads", 1)
    return games


def spec_of(method="ebt-hc", **settings):
    return RunSpec.build(game="pacman", method=method, seed=5, settings=SIZE | settings)


def assert_as_if_unbroken(run, spec, games):
    """And that no game was played twice."""
    run.refresh_from_db()
    played, games.games, games.after_batch = games.games, 0, lambda: None
    runner = Runner(spec, threads=1)
    assert [row.unpack() for row in run.generations.all()] == [runner.step() for _ in range(spec.generations)]
    assert run.held_out == runner.test().model_dump(mode="json")
    assert played == games.games


def delete(run):
    services.cancel(run)
    run.delete()


@pytest.mark.parametrize("action", [services.pause, services.cancel, delete])
@pytest.mark.parametrize("stage", ["", Wait.HELD_OUT])
def test_no_further_batch_is_played_after_a_stop(action, stage, project, games):
    run, stopped_at = services.start_run(project, spec_of()), []

    def stop():
        if not stopped_at and Run.objects.filter(holder_waits_for=stage).exists():
            action(run)
            stopped_at.append(games.batches)

    games.after_batch = stop
    work_until_idle()
    assert stopped_at == [games.batches]


def test_a_pause_loses_no_game(project, games):
    run = services.start_run(project, spec_of())
    games.after_batch = lambda: games.batches == 2 and services.pause(run)
    work_until_idle()
    assert games.batches == 2
    services.resume(run)
    work_until_idle()
    assert_as_if_unbroken(run, spec_of(), games)


@pytest.mark.parametrize("method", ["ebt-hc", "studio", "gp"])
def test_a_long_generation_gives_way_and_keeps_its_games(method, project, games):
    run, stages = services.start_run(project, spec_of(method)), []
    while advance_next():
        run.refresh_from_db()
        stages.append((run.generations_done, run.status))
    assert stages.count((0, Status.RUNNING)) > 1
    assert (2, Status.RUNNING) in stages
    assert run.seconds == games.seconds
    assert_as_if_unbroken(run, spec_of(method), games)


def test_a_short_run_ends_within_the_first_generation_of_a_long_one(project, games, monkeypatch):
    monkeypatch.setattr(game_class("pacman"), "held_out_games", 1)
    long = services.start_run(project, spec_of(population=40, games=200))
    short = services.start_run(project, spec_of(population=2, games=1))
    while Run.objects.active().filter(pk=short.pk).exists():
        advance_next()
    assert (long.generations.count(), short.generations.count()) == (0, 2)


def test_the_time_limit_drops_the_generation_in_progress_and_more_time_carries_on(project, games):
    spec = spec_of(generations=3, minutes=30)
    run = services.start_run(project, spec)

    def second_generation_takes_an_hour():
        if run.generations.exists():
            games.seconds, games.after_batch = games.seconds + 3_600, lambda: None

    games.after_batch = second_generation_takes_an_hour
    work_until_idle()
    run.refresh_from_db()
    assert (run.status, run.generations_done, run.stopping["reason"]) == (Status.FINISHED, 1, "minutes")
    services.extend_budget(run, "minutes", 30)
    work_until_idle()
    runner = Runner(spec_of(generations=3))
    assert [row.unpack() for row in run.generations.all()] == [runner.step() for _ in range(3)]


def test_a_time_limit_that_passes_in_the_first_generation_says_so(project, games):
    services.start_run(project, spec_of(population=40, games=200, minutes=0.1))
    work_until_idle()
    assert "time limit of 0.1 min passed in its first generation" in Run.objects.get(status="failed").error
    assert games.seconds <= 6 + 2


def test_a_run_says_that_it_waits_for_a_worker_that_holds_no_run(queued_run):
    Worker.objects.create(pk=uuid.uuid4(), seen_at=timezone.now() + timedelta(hours=1), task="arena")
    assert Outlook().waiting_for(queued_run) == Wait.TURN
