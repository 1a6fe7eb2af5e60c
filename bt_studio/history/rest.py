"""Parts of endpoints: deleting into the bin, and listing runs."""

from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.history.bin import put_in
from bt_studio.history.filters import RunFilter, ids_of
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs.models import Run


class BinsOnDestroy(mixins.DestroyModelMixin):
    request: Any

    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Move it to the bin, from which /api/bin/ restores it or deletes it for good."""
        return super().destroy(request, *args, **kwargs)

    def perform_destroy(self, instance: Any) -> None:
        put_in(instance, self.request.user)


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
