"""Creating and deleting projects, and the account that commands act as."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction

from bt_studio.projects.access import default_project, memberships, projects_of
from bt_studio.projects.limits import MAX_PROJECTS, require_room
from bt_studio.projects.models import Invitation, Membership, Project, Role
from simulation.errors import InputError, known_name


@transaction.atomic
def create_project(name: str, owner: User) -> Project:
    require_room(memberships(owner), MAX_PROJECTS, "projects for one person")
    project = Project.objects.create(name=name)
    Membership.objects.create(project=project, user=owner, role=Role.OWNER)
    return project


def is_empty(project: Project) -> bool:
    """Whether it holds nothing but its people, even in the bin."""
    return not any(
        relation.related_model._base_manager.filter(**{relation.field.name: project}).exists()
        for relation in Project._meta.related_objects
        if relation.related_model not in (Membership, Invitation)
    )


@transaction.atomic
def delete_project(project: Project) -> None:
    Project.objects.select_for_update().filter(pk=project.pk).first()
    if not is_empty(project):
        raise InputError("only an empty project can be deleted; delete what it holds and empty its bin first")
    project.delete()


@transaction.atomic
def local_user(name: str | None = None) -> User:
    """The named user, or else the installation's first, who is created with a project on first use."""
    first = User.objects.order_by("pk").first()
    if first is None:
        first, is_new = User.objects.get_or_create(
            username="owner", defaults={"password": make_password(None)}
        )
        if is_new:
            create_project("My project", first)
    if name is None:
        return first
    names = User.objects.values_list("username", flat=True)
    return User.objects.get(username=known_name("user", name, names, field="user"))


def active_user(name: str | None) -> User:
    user = local_user(name)
    if not user.is_active:
        raise InputError(f"{user} is shut out; see 'bt-studio disable --undo'", field="user")
    return user


def local_project(name: str | None = None) -> Project:
    """The local user's project of that name, or else their default one."""
    user = local_user()
    if name is None:
        try:
            return default_project(user)
        except PermissionDenied:
            raise InputError(
                f"commands act as {user}, who is not an owner or editor of any project"
            ) from None
    projects = projects_of(user)
    spelt = known_name("project", name, [project.name for project in projects], field="project")
    found, *namesakes = projects.filter(name=spelt)
    if namesakes:
        raise InputError(f"several projects are called '{spelt}'; rename one", field="project")
    return found
