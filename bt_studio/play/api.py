from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.play.models import LiveGame
from bt_studio.play.starting import start_game, take_over
from bt_studio.projects.rest import ProjectField, ProjectFilter, ProjectViewSet
from bt_studio.recordings.serializers import PlaySerializer


class LiveGameSerializer(serializers.ModelSerializer[LiveGame]):
    id = serializers.IntegerField(source="pk", help_text="Also the id of its recording.")
    name = serializers.CharField(source="recording.name")
    game = serializers.CharField(source="recording.game")
    page = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = LiveGame
        fields = ["id", "project", "name", "game", "player", "side", "tick", "over", "played_at", "page"]


class NewGameSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    game = serializers.CharField()
    opponent = serializers.CharField(required=False, help_text="A bot, a built-in tree, or version:ID.")
    map_set = serializers.IntegerField(required=False)
    map = serializers.CharField(required=False)
    side = serializers.IntegerField(required=False, help_text="The person's: 1 or 2.")
    seed = serializers.IntegerField(required=False, help_text="By default a random one.")


class TakeOverSerializer(PlaySerializer):
    """Names a stored recording, or else a game as `/api/recordings/play/` does."""

    name = None  # type: ignore[assignment]
    recording = serializers.IntegerField(required=False)
    tick = serializers.IntegerField()
    player = serializers.IntegerField(required=False, help_text="The side to take over: 1 or 2.")
    keep_later = serializers.BooleanField(required=False, help_text="Keep the later actions, to edit them.")


class LiveGameFilter(ProjectFilter):
    class Meta:
        model = LiveGame
        fields = ["project", "over"]


class LiveGameViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet[LiveGame]):
    """Games that people play. Deleting a game's recording deletes the game."""

    queryset = LiveGame.unbinned().select_related("recording").defer("packed", "recording__packed")
    serializer_class = LiveGameSerializer
    filterset_class = LiveGameFilter

    @extend_schema(request=NewGameSerializer, responses={201: LiveGameSerializer})
    def create(self, request: Request) -> Response:
        asked = self.read(NewGameSerializer)
        return _created(start_game(asked["project"], self.user, asked))

    @extend_schema(request=TakeOverSerializer, responses={201: LiveGameSerializer})
    @action(detail=False, methods=["post"], url_path="take-over")
    def take_over(self, request: Request) -> Response:
        """Start a game from one tick of a replay, which stays as it is."""
        return _created(take_over(self.user, self.read(TakeOverSerializer)))


def _created(game: LiveGame) -> Response:
    return Response(LiveGameSerializer(game).data, status.HTTP_201_CREATED)


router = SimpleRouter()
router.register("play", LiveGameViewSet)
