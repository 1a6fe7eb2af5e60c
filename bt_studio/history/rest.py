"""Parts of endpoints: deleting into the bin, and listing runs."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.history.bin import put_in
from bt_studio.history.filters import RunFilter
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs.models import Run


class BinsOnDestroy(mixins.DestroyModelMixin):
    request: Request

    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """Move it to the bin, from which /api/bin/ restores it or deletes it for good."""
        return super().destroy(request, *args, **kwargs)

    def perform_destroy(self, instance: Any) -> None:
        put_in(instance, cast(User, self.request.user))


class ListsRuns(mixins.ListModelMixin, ProjectViewSet[Run]):
    filterset_class = RunFilter

    def filter_queryset(self, queryset: QuerySet[Run]) -> QuerySet[Run]:
        """A study's trial is left out of the list, yet has its own address."""
        return super().filter_queryset(queryset) if self.action == "list" else queryset

    def paginate_queryset(self, queryset: Any) -> Any:
        """Runs are sorted as ids alone, which keeps the last page as quick as the first."""
        if self.action != "list":
            return super().paginate_queryset(queryset)
        ids = super().paginate_queryset(queryset.values_list("pk", flat=True))
        return None if ids is None else Run.objects.light().in_order(ids)
