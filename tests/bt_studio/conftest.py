from math import inf

import pytest
from django.contrib.auth.models import User
from rest_framework.test import APIClient
from websockets.sync.client import connect

from bt_studio.projects.models import ApiToken, Membership, Role
from bt_studio.projects.services import create_project, local_project, local_user
from bt_studio.runs import steps
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec
from tests.studio_server import studio_url  # noqa: F401


@pytest.fixture(autouse=True)
def whole_generations(monkeypatch):
    """Or a slow machine would cut one short, where a test counts them."""
    monkeypatch.setattr(steps, "LEAST_SECONDS", inf)


@pytest.fixture
def owner(db):
    return local_user()


@pytest.fixture
def project(owner):
    return local_project()


@pytest.fixture
def teammate(project):
    return _member(project, "teammate", Role.EDITOR)


@pytest.fixture
def viewer(project):
    return _member(project, "viewer", Role.VIEWER)


@pytest.fixture
def outsider(project):
    """The owner of another project."""
    user = User.objects.create_user("outsider")
    create_project("Elsewhere", user)
    return user


@pytest.fixture
def api_as():
    """Makes an API client with a user's bearer token."""
    return lambda user: APIClient(headers={"Authorization": f"Bearer {ApiToken.issue(user)}"})


@pytest.fixture
def api(api_as, owner):
    return api_as(owner)


@pytest.fixture
def open_socket(studio_url):  # noqa: F811
    """Connects to a path with a user's bearer token, or else with the given headers."""

    def open_socket(path, user=None, **headers):
        if user:
            headers["Authorization"] = f"Bearer {ApiToken.issue(user)}"
        return connect(studio_url.replace("http", "ws") + path, additional_headers=headers, proxy=None)

    return open_socket


@pytest.fixture
def tiny_spec():
    settings = {"population": 12, "generations": 4, "games": 2, "tick_limit": 200}
    return RunSpec.build(game="pacman", method="ebt-hc", seed=7, settings=settings)


@pytest.fixture
def queued_run(project, owner, tiny_spec):
    return start_run(project, tiny_spec, user=owner)


@pytest.fixture
def finished_run(project, owner, tiny_spec):
    return run_in_terminal(start_run(project, tiny_spec, user=owner, in_terminal=True), lambda _: None)


def _member(project, name, role):
    user = User.objects.create_user(name)
    Membership.objects.create(project=project, user=user, role=role)
    return user
