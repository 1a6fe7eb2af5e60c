"""The filters of the API's lists."""

from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework.request import Request

from simulation.errors import InputError, unknown

_OF_EVERY_LIST = ("page", "page_size", "format", "project")


class KnownFilters(DjangoFilterBackend):
    """Refuses a misspelt filter, which would give a script every row as if it had been chosen."""

    def filter_queryset(self, request: Request, queryset: QuerySet[Any], view: Any) -> QuerySet[Any]:
        if view.action == "list":
            filters = self.get_filterset_class(view, queryset)  # type: ignore[no-untyped-call]
            known = [*(filters.base_filters if filters else ()), *_OF_EVERY_LIST]
            for name in request.query_params:
                if name not in known:
                    raise InputError(unknown("filter", name, known), field=name)
        kept: QuerySet[Any] = super().filter_queryset(request, queryset, view)  # type: ignore[no-untyped-call]
        return kept
