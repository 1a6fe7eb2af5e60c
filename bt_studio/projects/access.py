"""Who may see and change what. Every page, endpoint and socket asks here."""

from typing import TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404

from bt_studio.projects.models import Membership, Project, Role

Owned = TypeVar("Owned", bound=Model)
"""A model with a `project` foreign key."""
Visitor = AbstractBaseUser | AnonymousUser

_WRITERS = (Role.OWNER, Role.EDITOR)


def projects_of(user: Visitor) -> QuerySet[Project]:
    return Project.objects.filter(pk__in=_memberships(user).values("project"))


def visible(rows: QuerySet[Owned], user: Visitor) -> QuerySet[Owned]:
    """Those of `rows` that are in the user's projects."""
    return rows.filter(project__in=_memberships(user).values("project"))


def get_visible(rows: QuerySet[Owned], user: Visitor, pk: int | str) -> Owned:
    """One of `rows`. For a non-member it does not exist: Http404."""
    return get_object_or_404(visible(rows, user), pk=pk)


def can_write(user: Visitor, project: Project | int) -> bool:
    return _memberships(user).filter(project=project, role__in=_WRITERS).exists()


def require_write(user: Visitor, project: Project | int) -> None:
    if not can_write(user, project):
        raise PermissionDenied("Viewers cannot change this project.")


def default_project(user: Visitor) -> Project:
    """Where the user's new things go: the first project that they can write to."""
    membership = _memberships(user).filter(role__in=_WRITERS).select_related("project").first()
    if membership is None:
        raise PermissionDenied("You are not an owner or editor of any project.")
    return membership.project


def _memberships(user: Visitor) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user.pk) if user.pk else Membership.objects.none()
