from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.insights import serializers, services
from bt_studio.insights.subjects import Subject, of_run
from bt_studio.maps.services import find_map_set
from bt_studio.projects.access import current_project, get_visible, projects_of, require_write
from bt_studio.projects.models import Project
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.recordings.watching import choose_opponent
from bt_studio.runs.models import Run
from evolution.fixtures import Fixtures
from evolution.insights import simplify
from simulation.errors import InputError
from simulation.games import load_game
from simulation.trees import to_text

_SET_BY_A_RUN = ("game", "opponent", "settings", "map_set", "project")


class InsightsViewSet(ProjectViewSet[Any]):
    """Ways to a smaller tree. Viewers may use all but `watch`."""

    @extend_schema(
        request=serializers.NewSimplificationSerializer, responses=serializers.SimplificationSerializer
    )
    @action(detail=False, methods=["post"])
    def simplify(self, request: Request) -> Response:
        """A smaller tree that plays move for move alike, under the game's settings."""
        given = self.read(serializers.NewSimplificationSerializer)
        tree = simplify(load_game(given["game"], given["settings"]), given["tree"])
        result = {"text": to_text(tree), "size": tree.size, "original_size": given["tree"].size}
        return Response(serializers.SimplificationSerializer(result).data)

    @extend_schema(request=serializers.NewAnalysisSerializer, responses=serializers.WorthSerializer)
    @action(detail=False, methods=["post"])
    def branches(self, request: Request) -> Response:
        """The score lost without each branch, on shared games. Asking again gives the kept result."""
        given = self.read(serializers.NewAnalysisSerializer)
        result = services.analysed(*self._subject(given), Subject.worth, given["seconds"])
        return Response(serializers.WorthSerializer(result).data)

    @extend_schema(request=serializers.NewAnalysisSerializer, responses=serializers.FrontSerializer)
    @action(detail=False, methods=["post"])
    def front(self, request: Request) -> Response:
        """Smaller trees and their scores, on shared games. Asking again gives the kept result."""
        given = self.read(serializers.NewAnalysisSerializer)
        result = services.analysed(*self._subject(given), Subject.front, given["seconds"])
        return Response(serializers.FrontSerializer(result).data)

    @extend_schema(request=serializers.NewViewingSerializer, responses=serializers.ViewingSerializer)
    @action(detail=False, methods=["post"])
    def watch(self, request: Request) -> Response:
        """Keep, among the project's recordings, the first game that a tree is scored on."""
        given = self.read(serializers.NewViewingSerializer)
        project, subject = self._subject(given)
        require_write(self.user, project)
        recording = services.recorded(project, subject, given["name"], self.user)
        return Response(serializers.ViewingSerializer(recording).data)

    def _subject(self, given: dict[str, Any]) -> tuple[Project, Subject]:
        if given["run"]:
            run = get_visible(Run.objects.defer("checkpoint"), self.user, given["run"])
            if stray := next((name for name in _SET_BY_A_RUN if given[name]), None):
                raise InputError("is set by the run, so leave it out", field=stray)
            return run.project, of_run(run, given["tree"], given["seed"], given["generation"])
        if given["generation"]:
            raise InputError("needs a run", field="generation")
        if missing := next((name for name in ("game", "tree") if not given[name]), None):
            raise InputError("is needed, unless a run is given", field=missing)
        project = self._project(given["project"])
        map_set = find_map_set(project, given["map_set"], given["game"])
        game = load_game(given["game"], given["settings"], map_set.maps if map_set else ())
        _, opponent = choose_opponent(project, game, given["opponent"])
        return project, Subject(given["tree"], Fixtures(game, (opponent,)), given["seed"] or 0)

    def _project(self, pk: int | None) -> Project:
        project = get_object_or_404(projects_of(self.user), pk=pk) if pk else current_project(self.user)
        if project is None:
            raise Http404
        return project


router = SimpleRouter()
router.register("insights", InsightsViewSet, basename="insights")
