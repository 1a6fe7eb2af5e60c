from typing import NamedTuple

from django import template
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse

from bt_studio.projects.access import current_among, memberships
from bt_studio.projects.models import WRITERS, Membership

register = template.Library()


class ProjectChoice(NamedTuple):
    current: Membership | None
    own: list[Membership]
    destination: str
    """Where switching leads: the list of the section that the page is in."""

    @property
    def can_write(self) -> bool:
        return self.current is not None and self.current.role in WRITERS


@register.simple_tag
def project_choice(request: HttpRequest) -> ProjectChoice:
    own = list(memberships(request.user).select_related("project"))
    try:
        destination = reverse(f"{request.resolver_match.app_name if request.resolver_match else 'runs'}:list")
    except NoReverseMatch:
        destination = reverse("runs:list")
    by_name = sorted(own, key=lambda each: each.project.name.casefold())
    return ProjectChoice(current_among(own, request.user), by_name, destination)
