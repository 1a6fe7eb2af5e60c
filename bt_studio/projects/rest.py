"""The parts of an endpoint for things that belong to a project."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from django.contrib.auth.models import User
from django.db.models import Model, QuerySet
from django_filters import NumberFilter
from django_filters.rest_framework import FilterSet
from rest_framework import mixins, serializers, viewsets
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.projects.access import Owned, default_project, projects_of, require_write, visible
from bt_studio.projects.bin import put_in
from bt_studio.projects.models import Project
from simulation.errors import InputError, unknown

Row = TypeVar("Row", bound=Model)
ID = r"\d{1,18}"


class StrictViewSet(viewsets.GenericViewSet[Row]):
    """Refuses a misspelt field in a request's body, which would otherwise be left at its default."""

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def read(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The request's data, checked."""
        reader = serializer(data=self.request.data, context=self.get_serializer_context())
        _refuse_unknown_fields(reader)
        reader.is_valid(raise_exception=True)
        return dict(reader.validated_data)

    def get_serializer(self, *args: Any, **kwargs: Any) -> serializers.BaseSerializer[Row]:
        serializer = super().get_serializer(*args, **kwargs)
        if "data" in kwargs and isinstance(serializer, serializers.Serializer):
            _refuse_unknown_fields(serializer)
        return serializer


def _refuse_unknown_fields(reader: serializers.Serializer[Any]) -> None:
    for name in reader.initial_data if isinstance(reader.initial_data, Mapping) else ():
        if name not in reader.fields:
            raise InputError(unknown("field", name, reader.fields), field=name)


class ProjectViewSet(StrictViewSet[Owned]):
    """Narrows `queryset` to the user's projects, and lets only writers use unsafe methods on an object."""

    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Owned]:
        return visible(super().get_queryset(), self.request.user)

    def check_object_permissions(self, request: Request, obj: Any) -> None:
        if request.method not in SAFE_METHODS:
            require_write(request.user, obj.project_id)

    def page_of(self, rows: QuerySet[Any], serializer: type[serializers.Serializer[Any]]) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)


class ProjectFilter(FilterSet):
    # A choice filter would tell outsiders which projects exist.
    project = NumberFilter(min_value=0, max_value=2**53, decimal_places=0)


class _DefaultProject:
    requires_context = True

    def __call__(self, field: "ProjectField") -> Project:
        return default_project(field.context["request"].user)


class ProjectField(serializers.PrimaryKeyRelatedField[Project]):
    """The project to create something in: one that the user can write to, by default the current."""

    def __init__(self) -> None:
        default: Any = _DefaultProject()
        super().__init__(default=default, pk_field=serializers.IntegerField())

    def get_queryset(self) -> QuerySet[Project]:
        request = self.context.get("request")
        return projects_of(request.user) if request else Project.objects.none()

    def to_internal_value(self, data: Any) -> Project:
        project = super().to_internal_value(data)
        require_write(self.context["request"].user, project)
        return project


class BinsOnDestroy(mixins.DestroyModelMixin):
    request: Any

    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Move it to the bin, from which /api/bin/ restores it or deletes it for good."""
        return super().destroy(request, *args, **kwargs)

    def perform_destroy(self, instance: Any) -> None:
        put_in(instance, self.request.user)
