"""Listing runs in the API."""

from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import mixins

from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs.filters import RunFilter, ids_of
from bt_studio.runs.models import Run


class ListsRuns(mixins.ListModelMixin, ProjectViewSet[Run]):
    filterset_class = RunFilter

    def filter_queryset(self, queryset: QuerySet[Run, Any]) -> QuerySet[Run, Any]:
        """A study's trial is left out of the list, yet has its own address."""
        return super().filter_queryset(queryset) if self.action == "list" else queryset

    def paginate_queryset(self, queryset: Any) -> Any:
        if self.action != "list":
            return super().paginate_queryset(queryset)
        ids = super().paginate_queryset(cast(Any, ids_of(queryset)))
        return None if ids is None else Run.objects.light().in_order(ids)
