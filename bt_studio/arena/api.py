from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.arena.games import Games, Selection
from bt_studio.arena.models import Arena
from bt_studio.arena.serializers import (
    ArenaGameSerializer,
    ArenaSerializer,
    NewArenaSerializer,
    SelectionSerializer,
)
from bt_studio.arena.services import create_arena, find_player
from bt_studio.core.filtering import refuse_unknown_filters
from bt_studio.maps.services import find_map_set
from bt_studio.projects.rest import BinsOnDestroy, ProjectFilter, ProjectViewSet
from bt_studio.recordings.files import download_response
from bt_studio.recordings.heat_api import HeatOptionsSerializer, HeatSerializer, heat_response
from bt_studio.recordings.serializers import RecordingSerializer
from bt_studio.recordings.storage import store_recording
from evolution.arena.spec import ArenaSpec, check_duel, check_player_count
from simulation.files import maps_in_range
from simulation.games import game_class
from simulation.recording import Recording as Document

_GAME = r"games/(?P<number>\d{1,9})"


class ArenaFilter(ProjectFilter):
    class Meta:
        model = Arena
        fields = ["project", "game"]


class ArenaViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    BinsOnDestroy,
    ProjectViewSet[Arena],
):
    """Round robins of trees and built-in opponents."""

    queryset = Arena.objects.brief()
    serializer_class = ArenaSerializer
    filterset_class = ArenaFilter
    http_method_names = ["get", "head", "options", "post", "patch", "delete"]

    @extend_schema(request=NewArenaSerializer, responses={201: ArenaSerializer})
    def create(self, request: Request) -> Response:
        """Start a round robin. It answers at once. A worker plays the games."""
        asked = self.read(NewArenaSerializer)
        arena = create_arena(asked["project"], _spec(asked), self.user, asked["name"])
        return Response(ArenaSerializer(arena).data, status.HTTP_201_CREATED)

    def perform_update(self, serializer: Any) -> None:
        # Saving the whole row would undo what a worker has stored since it was read.
        serializer.instance.name = serializer.validated_data.get("name", serializer.instance.name)
        serializer.instance.save(update_fields=["name"])

    @extend_schema(parameters=[SelectionSerializer], responses=ArenaGameSerializer(many=True))
    @action(detail=True, filter_backends=[])
    def games(self, request: Request, pk: str) -> Response:
        """The games played so far: all, one player's, or one cell's of the matrix."""
        refuse_unknown_filters(request, Selection.model_fields)
        games, asked = Games(self.get_object()), Selection.from_query(request.query_params.dict())
        numbers: Any = self.paginate_queryset(games.numbers(asked))
        listed = [games.listed(number, asked.player) for number in numbers]
        return self.get_paginated_response(ArenaGameSerializer(listed, many=True).data)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True, url_path=f"{_GAME}/download")
    def download(self, request: Request, pk: str, number: str) -> HttpResponse:
        """One game, as a recording's JSON."""
        return download_response(*_recorded(self.get_object(), int(number)))

    @extend_schema(parameters=[HeatOptionsSerializer], responses=HeatSerializer)
    @action(detail=True, url_path=f"{_GAME}/heat")
    def heat(self, request: Request, pk: str, number: str) -> Response:
        """How often each node of one of that game's trees runs, against the other player."""
        arena = self.get_object()
        games, query = Games(arena), HeatOptionsSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        sides = [each.load() for each in games.spec.seated(games.index(int(number)))]
        return heat_response(self.user, arena.project_id, games.spec.load_game(), sides, query.validated_data)

    @extend_schema(request=None, responses={201: RecordingSerializer})
    @action(detail=True, methods=["post"], url_path=f"{_GAME}/save")
    def save(self, request: Request, pk: str, number: str) -> Response:
        """Keep one game among the project's recordings."""
        arena = self.get_object()
        recording = store_recording(arena.project, *_recorded(arena, int(number)), self.user)
        return Response(RecordingSerializer(recording).data, status.HTTP_201_CREATED)


def _spec(asked: dict[str, Any]) -> ArenaSpec:
    project, kind = asked["project"], game_class(asked["game"])
    check_duel(kind)
    check_player_count(len(asked["players"]))
    map_set = find_map_set(project, asked["map_set"], kind.name)
    maps = maps_in_range(map_set.maps if map_set else kind.built_in_maps(), asked["map_range"], "map_range")
    game = kind(asked["settings"], maps)
    players = [find_player(project, game, name) for name in asked["players"]]
    return ArenaSpec.build(game, players, seeds=asked["seeds"], seed=asked["seed"])


def _recorded(arena: Arena, number: int) -> tuple[Document, str]:
    return Games(arena).play_again(number), f"Game {number} of {arena.name}"


router = SimpleRouter()
router.register("arena", ArenaViewSet)
