"""Who may see and change what. Every page, endpoint and socket asks here."""

from collections.abc import Sequence
from typing import TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404

from bt_studio.projects.models import WRITERS, Membership, Project, Role

Owned = TypeVar("Owned", bound=Model)
"""A model with a `project` foreign key."""
Visitor = AbstractBaseUser | AnonymousUser


def projects_of(user: Visitor) -> QuerySet[Project]:
    return Project.objects.filter(pk__in=memberships(user).values("project"))


def memberships(user: Visitor) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user.pk) if user.pk else Membership.objects.none()


def visible(rows: QuerySet[Owned], user: Visitor) -> QuerySet[Owned]:
    """Those of `rows` that are in the user's projects."""
    return rows.filter(project__in=memberships(user).values("project"))


def listed(rows: QuerySet[Owned], user: Visitor) -> QuerySet[Owned]:
    """Those of `rows` that a page lists: the ones in the project that the user works in."""
    project = current_project(user)
    return rows.filter(project=project) if project else rows.none()


def get_visible(rows: QuerySet[Owned], user: Visitor, pk: int | str) -> Owned:
    """One of `rows`, whose project the user then works in. For a non-member it does not exist: Http404."""
    row = get_object_or_404(visible(rows, user), pk=pk)
    work_in(user, row.serializable_value("project"))
    return row


def can_write(user: Visitor, project: Project | int) -> bool:
    return memberships(user).filter(project=project, role__in=WRITERS).exists()


def can_write_here(user: Visitor) -> bool:
    """Whether the user may add to the project that they work in."""
    membership = current_membership(user)
    return membership is not None and membership.role in WRITERS


def require_write(user: Visitor, project: Project | int) -> None:
    if not can_write(user, project):
        raise PermissionDenied("Viewers cannot change this project.")


def require_owner(user: Visitor, project: Project | int) -> None:
    if not memberships(user).filter(project=project, role=Role.OWNER).exists():
        raise PermissionDenied("Only an owner of this project can do that.")


def work_in(user: Visitor, project_id: int) -> None:
    """Choose a project for as long as this user object lives, which is one request. It grants nothing."""
    setattr(user, "chosen_project_id", project_id)  # noqa: B010  (Django's User has no such field.)


def chosen_project_id(user: Visitor) -> int | None:
    return getattr(user, "chosen_project_id", None)


def current_among(own: Sequence[Membership], user: Visitor) -> Membership | None:
    """The chosen project's membership, or else the first that may write, or else the first."""
    chosen = chosen_project_id(user)
    return min(own, key=lambda each: (each.project_id != chosen, each.role not in WRITERS), default=None)


def current_membership(user: Visitor) -> Membership | None:
    return current_among(list(memberships(user).select_related("project")), user)


def current_project(user: Visitor) -> Project | None:
    membership = current_membership(user)
    return membership.project if membership else None


def default_project(user: Visitor) -> Project:
    """Where the user's new things go: the project that they work in, if they may write to it."""
    membership = current_membership(user)
    if membership is None:
        raise PermissionDenied("You are not a member of any project.")
    if membership.role not in WRITERS:
        raise PermissionDenied(f"You are a viewer of {membership.project}, so you cannot add to it.")
    return membership.project
