from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.cluster.computations import computed
from bt_studio.core.transfers import streamed_attachment
from bt_studio.exports.archives import EXTENSION, Archive, export_archive
from bt_studio.exports.tasks import import_archive
from bt_studio.projects.access import default_project, get_visible, projects_of
from bt_studio.projects.models import Project
from bt_studio.projects.rest import ProjectField, StrictViewSet
from bt_studio.runs.models import Run
from simulation.errors import reading

_GZIP = "application/gzip"
_downloads = extend_schema(
    parameters=[OpenApiParameter("id", int, OpenApiParameter.PATH)],
    responses={(200, _GZIP): OpenApiTypes.BINARY},
)


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField()
    project = ProjectField()

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        """A project's archive needs no project to go into, so that someone without one can import it."""
        fields = super().get_fields()
        fields["project"].default = None
        fields["project"].help_text = "Where a run goes. A project always becomes a new one."
        return fields


class ImportedSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="run or project.")
    id = serializers.IntegerField()
    name = serializers.CharField()
    page = serializers.CharField(help_text="The path of its page.")
    rows = serializers.DictField(child=serializers.IntegerField(), help_text="How many came, by table.")


class ArchivesViewSet(StrictViewSet[Project]):
    """A run or a project as one file, which another installation imports."""

    queryset = Project.objects.none()
    parser_classes = [MultiPartParser]

    @extend_schema(request=UploadSerializer, responses={201: ImportedSerializer})
    def create(self, request: Request) -> Response:
        """Import an archive. A damaged one imports nothing. Runs and studies under way arrive paused."""
        given = self.read(UploadSerializer)
        file, name = given["file"], str(given["file"].name)
        with reading(name):
            is_run = Archive(file).kind == "run"
        project_id = (given["project"] or default_project(request.user)).pk if is_run else 0
        file.seek(0)
        imported = computed(import_archive, request.user, project_id, "", file.read(), name=name)
        return Response(imported, status.HTTP_201_CREATED)

    @_downloads
    @action(detail=False, url_path=r"runs/(?P<id>\d{1,18})")
    def run(self, request: Request, id: str) -> HttpResponseBase:
        """Export a run with its whole history."""
        return _download(request, get_visible(Run.objects.light(), request.user, id))

    @_downloads
    @action(detail=False, url_path=r"projects/(?P<id>\d{1,18})")
    def project(self, request: Request, id: str) -> HttpResponseBase:
        """Export a project with all that it holds, but not its members."""
        return _download(request, get_object_or_404(projects_of(request.user), pk=id))


def _download(request: Request, root: Run | Project) -> HttpResponseBase:
    """It is written to disk first, so that a slow download holds no transaction open."""
    file = TemporaryFile(dir=settings.HOME)  # noqa: SIM115  (The response closes it.)
    export_archive(root, file)
    return streamed_attachment(request._request, file, root.name, EXTENSION, _GZIP)


router = SimpleRouter()
router.register("archives", ArchivesViewSet, basename="archive")
