from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.arena.serializers import ArenaSerializer
from bt_studio.core.filtering import read_filters
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.rosters import serializers, services
from bt_studio.runs.models import Run
from bt_studio.runs.rest import ListsRuns, start_asked
from bt_studio.runs.serializers import RunSerializer
from evolution.objectives.traits import offered_traits
from evolution.rosters.choosing import Wish, choose
from evolution.rosters.spec import roster_spec
from simulation.games import game_class


class RostersViewSet(ListsRuns, mixins.RetrieveModelMixin, ProjectViewSet[Run]):
    """The runs that fill a map of personalities. /api/runs/ pauses, extends and deletes them."""

    queryset = services.roster_runs()
    serializer_class = RunSerializer

    @extend_schema(request=serializers.NewRosterSerializer, responses={201: RunSerializer})
    def create(self, request: Request) -> Response:
        """Start a run that keeps the best tree for each cell of a map of two features."""
        run = start_asked(self.read(serializers.NewRosterSerializer), self.user, roster_spec)
        return Response(self.get_serializer(run).data, status.HTTP_201_CREATED)

    @extend_schema(
        parameters=[serializers.WhichGameSerializer],
        responses=serializers.FeatureSerializer(many=True),
    )
    @action(detail=False, filter_backends=[], pagination_class=None)
    def features(self, request: Request) -> Response:
        """Those that a game offers. The first two make its usual map."""
        offered = offered_traits(game_class(read_filters(request, serializers.WhichGameSerializer)["game"]))
        return Response(serializers.FeatureSerializer(offered, many=True).data)

    @extend_schema(parameters=[serializers.WhichMapSerializer], responses=serializers.PersonalitiesSerializer)
    @action(detail=True)
    def map(self, request: Request, pk: str) -> Response:
        """The bot in each cell, with words for how it differs."""
        asked = read_filters(request, serializers.WhichMapSerializer)
        personalities = services.personalities_of(self.get_object(), asked["generation"])
        return Response(serializers.PersonalitiesSerializer(personalities).data)

    @extend_schema(parameters=[serializers.WishSerializer], responses=serializers.RosterSerializer)
    @action(detail=True)
    def choose(self, request: Request, pk: str) -> Response:
        """A few bots that lie far apart on the map, optionally all of one strength."""
        asked = read_filters(request, serializers.WishSerializer)
        personalities = services.personalities_of(self.get_object(), asked.pop("generation"))
        roster = choose(personalities, Wish.checked(asked))
        return Response(
            serializers.RosterSerializer({**roster._asdict(), "generation": personalities.number}).data
        )

    @extend_schema(
        request=serializers.KeptBotsSerializer, responses=serializers.SavedBotSerializer(many=True)
    )
    @action(detail=True, methods=["post"], filter_backends=[], pagination_class=None)
    def save(self, request: Request, pk: str) -> Response:
        """Put bots in the library. One that is already there is not saved again."""
        versions = services.save_bots(*self._kept(), self.user)
        return Response(serializers.SavedBotSerializer(versions, many=True).data)

    @extend_schema(request=serializers.KeptBotsSerializer, responses={201: ArenaSerializer})
    @action(detail=True, methods=["post"])
    def arena(self, request: Request, pk: str) -> Response:
        """Start a round robin of bots, in a duel."""
        arena = services.send_to_arena(*self._kept(), self.user)
        return Response(ArenaSerializer(arena).data, status.HTTP_201_CREATED)

    def _kept(self) -> tuple[Run, list[services.Chosen]]:
        run = self.get_object()
        return run, services.find_bots(run, self.read(serializers.KeptBotsSerializer)["bots"])


router = SimpleRouter()
router.register("rosters", RostersViewSet, basename="roster")
