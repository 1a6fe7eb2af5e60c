"""Whose turn it is, and lost and doubled messages, on the real broker."""

from collections import Counter
from random import Random

import pytest
from django.utils import timezone

from bt_studio.arena.services import create_arena
from bt_studio.celery import app
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.queue import enqueue, waiting_work
from bt_studio.cluster.tasks import gives_way_after
from bt_studio.projects.services import create_project
from bt_studio.runs import services
from bt_studio.runs.models import Run
from bt_studio.serving.worker import sweep
from bt_studio.studies.services import start_study
from evolution.arena.spec import ArenaSpec
from evolution.studies.experiment import Order
from evolution.studies.grid import Grid
from simulation.games import load_game
from tests.working import work_until_idle

pytestmark = pytest.mark.usefixtures("one_generation_a_slice")


@pytest.fixture
def other(owner):
    return create_project("Other", owner)


@pytest.fixture
def start(tiny_spec):
    return lambda project, count=1: [
        services.start_run(project, tiny_spec.extended(20)) for _ in range(count)
    ]


def turns(take, count):
    """The project of each generation that one worker plays, where another project always waits."""
    projects = []
    enqueue()
    while len(projects) < count:
        (name, arguments), before = take(), Run.objects.values_list("generations_done", flat=True).get
        done = before(pk=arguments[0])
        app.tasks[name].run(*arguments)
        projects += [Run.objects.get(pk=arguments[0]).project] * (before(pk=arguments[0]) - done)
    return projects


def hold(take):
    """As a further worker does that starts a slice."""
    lease = None
    while not lease:
        pk, since = take()[1]
        lease = Lease.claim(Run.waiting().filter(pk=pk, waiting_since=since))
    lease.update(lease_expires=timezone.now().replace(year=2400))
    enqueue(lease.row.project_id)
    return lease


def test_a_project_with_many_runs_gets_no_more_turns(project, other, start, take):
    start(project, 5)
    start(other)
    assert turns(take, 6) == [project, other] * 3


def test_projects_hold_equal_numbers_of_workers(project, other, start, take):
    start(project, 5)
    start(other, 3)
    enqueue()
    assert Counter(hold(take).row.project for _ in range(4)) == {project: 2, other: 2}


def test_a_project_with_no_worker_goes_before_one_that_has_waited_longer(project, other, start, take):
    start(project, 3)
    enqueue()
    hold(take)
    start(other)
    enqueue()
    assert hold(take).row.project == other


def test_time_used_while_nobody_waited_is_not_held_against_a_project(project, other, start, take):
    start(project, 2)
    turns(take, 10)
    start(other)
    assert Counter(turns(take, 6)) == {project: 3, other: 3}


def test_doubled_messages_gain_no_turns(project, other, start, take):
    start(project)
    for _ in range(5):
        enqueue()
    start(other)
    assert turns(take, 4) == [project, other] * 2


def test_the_task_of_a_run_that_was_paused_does_nothing_even_when_it_is_resumed(queued_run, take):
    enqueue()
    name, arguments = take()
    services.pause(queued_run)
    services.resume(queued_run)
    app.tasks[name].run(*arguments)
    assert not queued_run.generations.exists()


def test_the_sweeper_sends_a_lost_task_again(queued_run, take):
    enqueue()
    lost = take()
    assert (lost[0], lost[1][0], take()) == ("advance_run", queued_run.pk, None)
    sweep()
    assert take() == lost


def test_a_game_that_some_refuse_goes_to_a_worker_that_takes_it(project, start, take, add_worker):
    unplayable, playable = start(project, 2)
    Run.objects.filter(pk=unplayable.pk).update(game="absent")
    able = add_worker(refusals={"absent": "is missing"})
    type(able).objects.exclude(pk=able.pk).update(refusals={"absent": "is missing", "pacman": "differs"})
    enqueue()
    assert (take(), take(able.queue)[1][0]) == (None, playable.pk)


def test_a_run_goes_on_until_other_work_waits(project, start, take):
    start(project)
    enqueue()
    hold(take)
    assert not gives_way_after(0)()
    start(project)
    assert gives_way_after(0)()


def test_lost_doubled_and_late_messages_change_no_result(project, owner, tiny_spec, take):
    duel, chance = load_game("planetwars"), Random(1)
    size = {"population": 4, "generations": 2, "games": 1, "tick_limit": 50, "trials": 2}
    design = Grid().design(Order(game="pacman", methods=("ebt-hc",), settings=size))

    def results(work):
        run = services.start_run(project, tiny_spec)
        arena = create_arena(project, ArenaSpec.build(duel, list(duel.opponents)[:3], seeds=1, seed=1), owner)
        study = start_study(project, design, owner)
        work()
        arena.refresh_from_db()
        runs = [Run.objects.get(pk=run.pk), *(trial.run for trial in study.trials.all())]
        assert (arena.games_done, {each.status for each in runs}) == (arena.games, {"finished"})
        return (
            [(each.held_out, [row.unpack() for row in each.generations.all()]) for each in runs],
            [trial.measures | {"seconds": 0} for trial in study.trials.all()],
            bytes(arena.results),
        )

    def unreliably():
        sent = []
        while waiting_work():
            sweep()
            sent += [each for each in iter(take, None) for _ in range(chance.choice([0, 1, 2]))]
            for name, arguments in chance.sample(sent, min(len(sent), 3)):  # Each may come again, much later.
                app.tasks[name].run(*arguments)
        for name, arguments in sent:
            app.tasks[name].run(*arguments)

    assert results(unreliably) == results(work_until_idle)
    assert Run.objects.count() == 6
