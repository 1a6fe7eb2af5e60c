"""The filters of the API's lists."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from simulation.errors import InputError, unknown

_OF_EVERY_LIST = ("page", "page_size", "format", "project")


def refuse_unknown_filters(request: Request, filters: Iterable[str] = ()) -> None:
    """A misspelt one would give a script every row as if it had been chosen."""
    known = [*filters, *_OF_EVERY_LIST]
    for name in request.query_params:
        if name not in known:
            raise InputError(unknown("filter", name, known), field=name)


def read_filters(request: Request, serializer: type[Serializer[Any]]) -> dict[str, Any]:
    """For a list that lies below one thing."""
    reader = serializer(data=request.query_params)
    refuse_unknown_filters(request, reader.fields)
    reader.is_valid(raise_exception=True)
    return dict(reader.validated_data)


class KnownFilters(DjangoFilterBackend):
    def filter_queryset(self, request: Request, queryset: QuerySet[Any], view: Any) -> QuerySet[Any]:
        if view.action == "list":
            filters = self.get_filterset_class(view, queryset)  # type: ignore[no-untyped-call]
            refuse_unknown_filters(request, filters.base_filters if filters else ())
        kept: QuerySet[Any] = super().filter_queryset(request, queryset, view)  # type: ignore[no-untyped-call]
        return kept
