"""Creating projects, and the account that commands act as."""

from django.contrib.auth.models import User
from django.db import transaction

from bt_studio.projects.access import default_project, projects_of
from bt_studio.projects.models import Membership, Project, Role
from simulation.errors import InputError, known_name


@transaction.atomic
def create_project(name: str, owner: User) -> Project:
    project = Project.objects.create(name=name)
    Membership.objects.create(project=project, user=owner, role=Role.OWNER)
    return project


@transaction.atomic
def local_user(name: str | None = None) -> User:
    """The named user, or else the installation's first, who is created with a project on first use."""
    first = User.objects.order_by("pk").first()
    if first is None:
        first = User.objects.create_user("owner")
        create_project("My project", first)
    if name is None:
        return first
    names = User.objects.values_list("username", flat=True)
    return User.objects.get(username=known_name("user", name, names, field="user"))


def local_project(name: str | None = None) -> Project:
    """The local user's project of that name, or else their default one."""
    user = local_user()
    if name is None:
        return default_project(user)
    projects = projects_of(user)
    spelt = known_name("project", name, [project.name for project in projects], field="project")
    found, *namesakes = projects.filter(name=spelt)
    if namesakes:
        raise InputError(f"several projects are called '{spelt}'; rename one", field="project")
    return found
