from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.logs import serializers
from bt_studio.logs.models import Log, LogRows
from bt_studio.logs.services import name_for, start_learning, store_log
from bt_studio.projects.rest import BinsOnDestroy, ProjectFilter, ProjectViewSet
from evolution.logs.reading import Choices
from simulation.errors import reading


class LogFilter(ProjectFilter):
    class Meta:
        model = Log
        fields = ["project"]


class LogViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    BinsOnDestroy,
    ProjectViewSet[Log],
):
    """Logs of observations and actions, and the trees that are learnt from them."""

    queryset = Log.objects.select_related("version__named_tree")
    filterset_class = LogFilter
    parser_classes = [JSONParser, MultiPartParser]
    http_method_names = ["get", "head", "options", "post", "patch", "delete"]

    def get_serializer_class(self) -> Any:
        return serializers.LogSerializer if self.action == "list" else serializers.LogDetailSerializer

    @extend_schema(
        request={"multipart/form-data": serializers.NewLogSerializer},
        responses={201: serializers.LogDetailSerializer},
    )
    def create(self, request: Request) -> Response:
        """Add a log, and preview its columns. With `action`, a worker also starts to learn from it."""
        asked = self.read(serializers.NewLogSerializer)
        project, file, name = (asked.pop(each) for each in ("project", "file", "name"))
        choices = Choices.checked(asked) if asked else None
        with reading(str(file.name)):
            log = store_log(project, file.file, name or name_for(file.name), self.user, choices)
        return Response(self.get_serializer(log).data, status.HTTP_201_CREATED)

    def perform_update(self, serializer: Any) -> None:
        # Saving the whole row would undo what a worker has stored since it was read.
        serializer.instance.name = serializer.validated_data.get("name", serializer.instance.name)
        serializer.instance.save(update_fields=["name"])

    @extend_schema(request=serializers.LogChoicesSerializer)
    @action(detail=True, methods=["post"])
    def learn(self, request: Request, pk: str) -> Response:
        """Learn a tree, in place of any earlier result. It answers at once; follow the log's `status`."""
        log = self.get_object()
        start_learning(log, Choices.checked(self.read(serializers.LogChoicesSerializer)))
        return Response(self.get_serializer(log).data)

    @extend_schema(responses=serializers.LogRowsSerializer)
    @action(detail=True)
    def rows(self, request: Request, pk: str) -> Response:
        """The first held-out rows, with what the tree did on each."""
        return Response(get_object_or_404(LogRows, log=self.get_object()).data)


router = SimpleRouter()
router.register("logs", LogViewSet)
