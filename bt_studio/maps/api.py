from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.core.transfers import attachment
from bt_studio.maps.archives import zipped
from bt_studio.maps.models import MapSet
from bt_studio.maps.services import game_on, read_uploaded_maps, store_map_set
from bt_studio.projects.rest import BinsOnDestroy, ProjectField, ProjectFilter, ProjectViewSet
from simulation.files import MAX_MAP_FILES, MapFile
from simulation.games import game_class, game_names

_BUILT_IN = r"built-in/(?P<game>[^/]+)"
_gives_scene = extend_schema(responses=OpenApiTypes.OBJECT)
_gives_zip = extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})


class MapSetSerializer(serializers.ModelSerializer[MapSet]):
    files = serializers.SerializerMethodField(help_text="The names of the maps, in playing order.")

    class Meta:
        model = MapSet
        fields = ["id", "project", "game", "name", "files", "created_at"]

    def get_files(self, map_set: MapSet) -> list[str]:
        return [each.name for each in map_set.maps]


class MapUploadSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    game = serializers.CharField()
    name = serializers.CharField(max_length=100)
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False, max_length=MAX_MAP_FILES
    )


class MapSetFilter(ProjectFilter):
    class Meta:
        model = MapSet
        fields = ["project", "game"]


class MapSetViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, BinsOnDestroy, ProjectViewSet[MapSet]):
    """A project's own maps, in named sets."""

    queryset = MapSet.objects.all()
    serializer_class = MapSetSerializer
    filterset_class = MapSetFilter
    parser_classes = [MultiPartParser]

    @extend_schema(request=MapUploadSerializer, responses={201: MapSetSerializer})
    def create(self, request: Request) -> Response:
        """Upload a set, as files or a zip. It is stored only if the game can be built on all its files."""
        given = {**self.read(MapUploadSerializer), "user": request.user}
        maps = read_uploaded_maps(given.pop("files"))
        return Response(MapSetSerializer(store_map_set(maps=maps, **given)).data, status.HTTP_201_CREATED)

    @_gives_scene
    @action(detail=True)
    def scene(self, request: Request, pk: str) -> Response:
        """The maps as the game's renderer takes them."""
        map_set = self.get_object()
        return Response(game_on(map_set.game, map_set.maps).scene())

    @_gives_zip
    @action(detail=True)
    def download(self, request: Request, pk: str) -> HttpResponse:
        """The set's files, as a zip."""
        map_set = self.get_object()
        return _zip_response(map_set.maps, map_set.name)

    @_gives_scene
    @action(detail=False, url_path=f"{_BUILT_IN}/scene")
    def built_in_scene(self, request: Request, game: str) -> Response:
        """A game's own maps, as its renderer takes them."""
        return Response(game_on(game, _built_in_maps(game)).scene())

    @_gives_zip
    @action(detail=False, url_path=f"{_BUILT_IN}/download")
    def built_in_download(self, request: Request, game: str) -> HttpResponse:
        """A game's own maps, as a zip."""
        return _zip_response(_built_in_maps(game), f"{game} maps")


def _built_in_maps(game: str) -> tuple[MapFile, ...]:
    if game not in game_names():
        raise Http404("There is no such game.")
    return game_class(game).built_in_maps()


def _zip_response(maps: Sequence[MapFile], name: str) -> HttpResponse:
    return attachment(zipped(maps), name, "zip", "application/zip")


router = SimpleRouter()
router.register("maps", MapSetViewSet)
