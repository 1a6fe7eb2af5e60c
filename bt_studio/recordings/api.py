from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.maps.services import find_map_set
from bt_studio.projects.access import require_write
from bt_studio.projects.models import Project
from bt_studio.projects.rest import ProjectFilter, ProjectViewSet
from bt_studio.recordings.files import download_response, store_upload
from bt_studio.recordings.heat_api import HeatViewSet
from bt_studio.recordings.models import Recording
from bt_studio.recordings.serializers import (
    PlaySerializer,
    RecordingSerializer,
    RecordingUploadSerializer,
    TimelineSerializer,
    UploadReportSerializer,
)
from bt_studio.recordings.storage import store_recording
from bt_studio.recordings.watching import choose
from simulation.errors import InputError


class RecordingFilter(ProjectFilter):
    class Meta:
        model = Recording
        fields = ["project", "game"]


class RecordingViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    ProjectViewSet[Recording],
):
    """Stored games. Each has been replayed and found exact."""

    queryset = Recording.objects.defer("packed")
    serializer_class = RecordingSerializer
    filterset_class = RecordingFilter

    @extend_schema(
        request={"multipart/form-data": RecordingUploadSerializer},
        responses={201: UploadReportSerializer, 207: UploadReportSerializer},
    )
    def create(self, request: Request) -> Response:
        """Upload files, each on its own merits: 201 if all were stored, 207 if some, 400 if none."""
        upload = RecordingUploadSerializer(data=request.data, context=self.get_serializer_context())
        upload.is_valid(raise_exception=True)
        project = upload.validated_data["project"]
        map_set = find_map_set(project, upload.validated_data["map_set"])
        maps = map_set.maps if map_set else ()
        stored, refused = [], []
        for file in upload.validated_data["files"]:
            try:
                stored.append(store_upload(project, file, maps, self.user))
            except InputError as error:
                refused.append({"file": file.name, "message": str(error)})
        if not stored:
            raise ValidationError({"files": [each["message"] for each in refused]})
        report = UploadReportSerializer({"stored": stored, "refused": refused})
        return Response(report.data, status.HTTP_207_MULTI_STATUS if refused else status.HTTP_201_CREATED)

    @extend_schema(request=PlaySerializer, responses={201: RecordingSerializer})
    @action(detail=False, methods=["post"])
    def play(self, request: Request) -> Response:
        """Record one game of a run's individual, a library tree or a built-in tree, in its project."""
        asked = self.read(PlaySerializer)
        showing = choose(request.user, asked)
        require_write(request.user, showing.project_id)
        project = Project.objects.get(pk=showing.project_id)
        recording = store_recording(project, showing.play(), asked.get("name", showing.name), self.user)
        return Response(RecordingSerializer(recording).data, status.HTTP_201_CREATED)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def download(self, request: Request, pk: str) -> HttpResponse:
        recording = self.get_object()
        return download_response(recording.document(), recording.name)

    @extend_schema(responses=TimelineSerializer(many=True))
    @action(detail=True, pagination_class=None, filter_backends=[])
    def timelines(self, request: Request, pk: str) -> Response:
        return Response(TimelineSerializer(self.get_object().timelines.all(), many=True).data)


router = SimpleRouter()
router.register("recordings", RecordingViewSet)
router.register("heat", HeatViewSet, basename="heat")
