"""What runs of self-play, of a target and of a counter-bot have found. Each goes by its run's id."""

from typing import Any
from urllib.parse import urlencode

from django.db import transaction
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.arena import opponents_serializers as serializers
from bt_studio.arena.ladders import ladder_arena, ladder_of, save_levels, saved_version
from bt_studio.arena.serializers import ArenaSerializer
from bt_studio.arena.services import create_arena
from bt_studio.projects.access import get_visible, require_write
from bt_studio.projects.models import Project
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.recordings.watching import choose
from bt_studio.runs.models import Report, Run
from bt_studio.runs.serializers import RunSerializer
from bt_studio.runs.services import start_run
from bt_studio.trees.models import NamedTree
from evolution.objectives.leagues.records import League
from evolution.objectives.weakness import Counter
from evolution.spec import weakness_spec
from simulation.errors import InputError
from simulation.games import game_class
from simulation.schema import Json


class LeaguesViewSet(ProjectViewSet[Run]):
    queryset = Run.objects.all()
    serializer_class = serializers.LeagueSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """A run's league as it stands. It is empty unless the run is one of self-play."""
        run = self.get_object()
        state = run.objective_name == "self_play" and run.state.checkpoint
        league = League.checked(state["search"]["course"] if state else {"members": []})
        by_wins = game_class(run.game).has_winner
        return Response(self.get_serializer(league.model_dump() | {"by_wins": by_wins}).data)


class LaddersViewSet(ProjectViewSet[Run]):
    queryset = Run.objects.all()
    serializer_class = serializers.LadderSerializer

    def retrieve(self, request: Request, pk: str) -> Response:
        """A finished run's bot for each target. It is empty for any other run."""
        return self._shown(self.get_object())

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def save(self, request: Request, pk: str) -> Response:
        """Save each level to the library, unless it is there."""
        run = self.get_object()
        save_levels(run, self.user)
        return self._shown(run)

    @extend_schema(request=None, responses={201: ArenaSerializer})
    @action(detail=True, methods=["post"])
    def arena(self, request: Request, pk: str) -> Response:
        """Save the levels, and start their round robin."""
        run = self.get_object()
        with transaction.atomic():
            arena = create_arena(run.project, ladder_arena(run, self.user), self.user, run.name)
        return Response(ArenaSerializer(arena).data, status.HTTP_201_CREATED)

    def _shown(self, run: Run) -> Response:
        shown: Json = {"measure": None, "levels": [], "misses": []}
        if ladder := ladder_of(run):
            levels = [dict(each) | {"version": saved_version(run, each)} for each in ladder.levels]
            shown = {"measure": ladder.measure, "levels": levels, "misses": ladder.misses()}
        return Response(self.get_serializer(shown).data)


class WeaknessesViewSet(ProjectViewSet[Run]):
    queryset = Run.objects.all()
    serializer_class = serializers.WeaknessSerializer

    @extend_schema(request=serializers.NewWeaknessSerializer, responses={201: RunSerializer})
    def create(self, request: Request) -> Response:
        """Start a run that evolves a counter-bot to a run's result, a library tree or a built-in tree."""
        asked = self.read(serializers.NewWeaknessSerializer)
        if "library_tree" in asked:
            if "tree_version" in asked:
                raise InputError("give it or tree_version, not both", field="library_tree")
            named = get_visible(NamedTree.objects.all(), request.user, asked.pop("library_tree"))
            asked["tree_version"] = named.versions.latest("number").pk
        seed, settings = asked.pop("seed"), asked.pop("settings")
        showing = choose(request.user, asked)
        require_write(request.user, showing.project_id)
        name = f"run {asked['run']}" if "run" in asked else showing.title
        spec = weakness_spec(showing.game, showing.tree, name, seed, settings)
        run = start_run(Project.objects.get(pk=showing.project_id), spec, user=self.user)
        return Response(RunSerializer(run).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, pk: str) -> Response:
        """How often a finished run's counter-bot wins. It has no games for any other run."""
        run = self.get_object()
        report = run.objective_name == "weakness" and Report.objects.filter(run=run).first()
        counter = Counter.checked(report.data) if report else Counter(games=0, wins=0, won=None)
        start: Any = counter.won and counter.won | {"generation": run.scored_generation}
        replay = start and f"{reverse('recordings:watch', args=[run.pk])}?{urlencode(start)}"
        return Response(self.get_serializer(dict(counter) | {"replay": replay}).data)


router = SimpleRouter()
router.register("leagues", LeaguesViewSet, basename="league")
router.register("ladders", LaddersViewSet, basename="ladder")
router.register("weaknesses", WeaknessesViewSet, basename="weakness")
