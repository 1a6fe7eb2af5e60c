from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django_filters import CharFilter
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.history import serializers
from bt_studio.history.comparing import chosen_sides, comparison
from bt_studio.history.distributions import distributions
from bt_studio.history.repeating import run_again
from bt_studio.projects import bin as the_bin
from bt_studio.projects.access import get_visible, require_write, visible
from bt_studio.projects.rest import ProjectFilter, StrictViewSet
from bt_studio.runs import api as runs_api
from bt_studio.runs.models import Run
from bt_studio.runs.serializers import RunSerializer

_THING = r"(?P<kind>[a-z-]+)/(?P<number>\d{1,18})"
_THING_PARAMETERS = [
    OpenApiParameter("kind", str, OpenApiParameter.PATH),
    OpenApiParameter("number", int, OpenApiParameter.PATH),
]


class RunsViewSet(runs_api.RunsViewSet):
    """The runs of your projects, newest first."""

    @extend_schema(request=serializers.AgainSerializer, responses={201: RunSerializer})
    @action(detail=True, methods=["post"])
    def again(self, request: Request, pk: str) -> Response:
        """Start a run like this one, with any changes. With `generation`, it is a fork."""
        run = run_again(self.get_object(), self.user, **self.read(serializers.AgainSerializer))
        return Response(self.get_serializer(run).data, status.HTTP_201_CREATED)


class BinFilter(ProjectFilter):
    kind = CharFilter("binned_kind", label="Kind")


class BinViewSet(mixins.ListModelMixin, StrictViewSet[Any]):
    """What has been deleted from your projects, and can still be restored."""

    queryset = Run.objects.none()  # For the schema: the list spans several models.
    serializer_class = serializers.BinnedSerializer
    filterset_class = BinFilter

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        narrow = super().filter_queryset
        return the_bin.contents(lambda rows: narrow(visible(rows, self.request.user)))

    @extend_schema(parameters=_THING_PARAMETERS, request=None, responses=serializers.RestoredSerializer)
    @action(detail=False, methods=["post"], url_path=f"{_THING}/restore")
    def restore(self, request: Request, kind: str, number: str) -> Response:
        """Take one thing out of the bin."""
        row = self._writable(kind, number)
        the_bin.restore(row)
        return Response(serializers.RestoredSerializer(row).data)

    @extend_schema(parameters=_THING_PARAMETERS, responses={204: None})
    @action(detail=False, methods=["delete"], url_path=_THING)
    def purge(self, request: Request, kind: str, number: str) -> Response:
        """Delete one thing for good."""
        the_bin.delete_for_good(self._writable(kind, number))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=serializers.EmptyingSerializer, responses=serializers.EmptiedSerializer)
    @action(detail=False, methods=["post"])
    def empty(self, request: Request) -> Response:
        """Delete everything in one project's bin for good."""
        return Response({"deleted": the_bin.empty(self.read(serializers.EmptyingSerializer)["project"])})

    def _writable(self, kind: str, number: str) -> Any:
        if kind not in the_bin.kinds():
            raise Http404(f"The bin holds only these kinds: {', '.join(the_bin.kinds())}.")
        row: Any = get_visible(the_bin.kinds()[kind].in_bin(), self.request.user, number)
        require_write(self.request.user, row.project_id)
        return row


class ComparisonViewSet(StrictViewSet[Any]):
    """Runs side by side."""

    pagination_class = None
    filter_backends = []

    @extend_schema(
        parameters=[serializers.ComparisonQuerySerializer], responses=serializers.ComparisonSerializer
    )
    @action(detail=False)
    def overview(self, request: Request) -> Response:
        """Curves, the settings that differ, tree diffs and shared subtrees."""
        sides = chosen_sides(request.user, self._query(serializers.ComparisonQuerySerializer)["runs"])
        return Response(serializers.ComparisonSerializer(comparison(sides)).data)

    @extend_schema(
        parameters=[serializers.ScoresQuerySerializer], responses=serializers.DistributionsSerializer
    )
    @action(detail=False)
    def scores(self, request: Request) -> Response:
        """Plays each run's best tree on the same seeds, which no run trains on."""
        asked = self._query(serializers.ScoresQuerySerializer)
        played = distributions(chosen_sides(request.user, asked["runs"]), asked["games"])
        return Response(serializers.DistributionsSerializer({"runs": played}).data)

    def _query(self, serializer: Any) -> Any:
        query = serializer(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return query.validated_data


router = SimpleRouter()
router.register("runs", RunsViewSet, basename="run")
router.register("bin", BinViewSet, basename="bin")
router.register("comparison", ComparisonViewSet, basename="comparison")
