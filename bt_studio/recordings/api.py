from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.core.filtering import refuse_unknown_filters
from bt_studio.projects.access import require_write
from bt_studio.projects.models import Project
from bt_studio.projects.rest import BinsOnDestroy, ProjectFilter, ProjectViewSet
from bt_studio.recordings.examples import add_example, listed_examples
from bt_studio.recordings.files import (
    Given,
    actions_response,
    download_response,
    store_upload,
    timeline_response,
)
from bt_studio.recordings.heat_api import HeatViewSet
from bt_studio.recordings.models import Recording
from bt_studio.recordings.played_on import given_maps, keep_maps
from bt_studio.recordings.serializers import (
    AddExampleSerializer,
    DownloadSerializer,
    ExampleSerializer,
    FilesSerializer,
    KeptMapsSerializer,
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
    BinsOnDestroy,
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
        asked = self.read(RecordingUploadSerializer)
        project = asked["project"]
        maps = given_maps(project, asked["map_set"], asked["game"], asked["map"])
        given = Given(maps, asked["seed"], asked["player"], asked["side"])
        stored, refused = [], []
        for file in asked["files"]:
            try:
                stored.append(store_upload(project, file, given, self.user))
            except InputError as error:
                refused.append({"file": file.name, "message": str(error)})
        if not stored:
            raise ValidationError({"files": [each["message"] for each in refused]})
        report = UploadReportSerializer({"stored": stored, "refused": refused})
        return Response(report.data, status.HTTP_207_MULTI_STATUS if refused else status.HTTP_201_CREATED)

    @extend_schema(request={"multipart/form-data": FilesSerializer}, responses=KeptMapsSerializer)
    @action(detail=False, methods=["post"])
    def maps(self, request: Request) -> Response:
        """Keep the maps among some files as a map set, unless the project has it. The rest are ignored."""
        asked = self.read(FilesSerializer)
        offer, files = keep_maps(asked["project"], asked["files"], self.user)
        return Response(KeptMapsSerializer({"offer": offer and offer._asdict(), "files": files}).data)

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

    @extend_schema(responses=ExampleSerializer(many=True))
    @action(detail=False, pagination_class=None, filter_backends=[])
    def examples(self, request: Request) -> Response:
        """The recordings that ship with the games."""
        refuse_unknown_filters(request)
        return Response(listed_examples())

    @extend_schema(
        request=AddExampleSerializer, responses={200: RecordingSerializer, 201: RecordingSerializer}
    )
    @examples.mapping.post
    def add_example(self, request: Request) -> Response:
        """Add one to a project: 201, or 200 if it is there already."""
        recording, added = add_example(**self.read(AddExampleSerializer), user=self.user)
        return Response(
            RecordingSerializer(recording).data, status.HTTP_201_CREATED if added else status.HTTP_200_OK
        )

    @extend_schema(
        parameters=[DownloadSerializer],
        responses={(200, "application/json"): OpenApiTypes.OBJECT, (200, "text/csv"): OpenApiTypes.STR},
    )
    @action(detail=True)
    def download(self, request: Request, pk: str) -> HttpResponse:
        """The recording's JSON, its CSV of actions, or one player's timeline as CSV."""
        recording = self.get_object()
        query = DownloadSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        if query.validated_data["form"] == "actions":
            return actions_response(recording)
        if query.validated_data["form"] == "timeline":
            return timeline_response(recording, query.validated_data["player"])
        return download_response(recording.document(), recording.name)

    @extend_schema(responses=TimelineSerializer(many=True))
    @action(detail=True, pagination_class=None, filter_backends=[])
    def timelines(self, request: Request, pk: str) -> Response:
        """Its players' timelines."""
        refuse_unknown_filters(request)
        return Response(TimelineSerializer(self.get_object().timelines.all(), many=True).data)


router = SimpleRouter()
router.register("recordings", RecordingViewSet)
router.register("heat", HeatViewSet, basename="heat")
