import pytest
from django.contrib.auth.models import User
from rest_framework.test import APIClient

from bt_studio.projects.models import ApiToken, Membership, Role
from bt_studio.projects.services import create_project, local_project, local_user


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


def _member(project, name, role):
    user = User.objects.create_user(name)
    Membership.objects.create(project=project, user=user, role=role)
    return user
