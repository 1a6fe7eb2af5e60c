from collections import Counter

import pytest

from bt_studio.cluster.fairness import charge, claim_fairly
from bt_studio.projects.services import create_project
from bt_studio.runs.models import Run
from bt_studio.runs.services import start_run


@pytest.fixture
def other(owner):
    return create_project("Other", owner)


@pytest.fixture
def queue(tiny_spec):
    return lambda project, count: [start_run(project, tiny_spec) for _ in range(count)]


def hold():
    lease = claim_fairly(Run.objects.waiting_for_worker())
    lease.update(lease_expires=lease.run.created_at.replace(year=2999))
    return lease


def turns(count, seconds=None):
    """The project of each turn of one worker, where a turn takes a project's `seconds`, or else 3."""
    projects = []
    for _ in range(count):
        lease = hold()
        lease.release()
        charge(lease.run.project_id, (seconds or {}).get(lease.run.project, 3))
        projects.append(lease.run.project)
    return projects


def test_a_project_with_many_runs_gets_no_more_turns(project, other, queue):
    queue(project, 5)
    queue(other, 1)
    assert turns(6) == [project, other] * 3


def test_projects_hold_equal_numbers_of_workers(project, other, queue):
    queue(project, 5)
    queue(other, 3)
    assert Counter(hold().run.project for _ in range(4)) == {project: 2, other: 2}


def test_long_generations_earn_fewer_turns(project, other, queue):
    queue(project, 1)
    queue(other, 1)
    assert Counter(turns(12, {project: 15})) == {project: 2, other: 10}


def test_time_used_while_nobody_waited_is_not_held_against_a_project(project, other, queue):
    queue(project, 1)
    turns(10)
    queue(other, 1)
    assert Counter(turns(6)) == {project: 3, other: 3}
