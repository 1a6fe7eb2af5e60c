from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.insights import serializers, services
from bt_studio.insights.subjects import find_subject
from bt_studio.projects.access import current_project, get_visible, projects_of, require_write
from bt_studio.projects.models import Project
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs.models import Run
from evolution.insights import simplify
from simulation.errors import InputError
from simulation.games import load_game
from simulation.schema import Json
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
        result = services.analysed(*self._asked(serializers.NewAnalysisSerializer), "worth", self.user)
        return Response(serializers.WorthSerializer(result).data)

    @extend_schema(request=serializers.NewAnalysisSerializer, responses=serializers.FrontSerializer)
    @action(detail=False, methods=["post"])
    def front(self, request: Request) -> Response:
        """Smaller trees and their scores, on shared games. Asking again gives the kept result."""
        result = services.analysed(*self._asked(serializers.NewAnalysisSerializer), "front", self.user)
        return Response(serializers.FrontSerializer(result).data)

    @extend_schema(request=serializers.NewViewingSerializer, responses=serializers.ViewingSerializer)
    @action(detail=False, methods=["post"])
    def watch(self, request: Request) -> Response:
        """Keep, among the project's recordings, the first game that a tree is scored on."""
        project, asked = self._asked(serializers.NewViewingSerializer)
        subject = find_subject(project, asked)
        require_write(self.user, project)
        recording = services.recorded(project, subject, asked["name"], self.user)
        return Response(serializers.ViewingSerializer(recording).data)

    def _asked(self, serializer: type[serializers.SubjectSerializer]) -> tuple[Project, Json]:
        """As plain data, for a project that the user may see."""
        given = dict(self.read(serializer))
        given["tree"] = given["tree"] and to_text(given["tree"])
        if given["run"]:
            run = get_visible(Run.objects.light(), self.user, given["run"])
            if stray := next((name for name in _SET_BY_A_RUN if given[name]), None):
                raise InputError("is set by the run, so leave it out", field=stray)
            return run.project, given
        if given["generation"]:
            raise InputError("needs a run", field="generation")
        if missing := next((name for name in ("game", "tree") if not given[name]), None):
            raise InputError("is needed, unless a run is given", field=missing)
        return self._project(given["project"]), given

    def _project(self, pk: int | None) -> Project:
        project = get_object_or_404(projects_of(self.user), pk=pk) if pk else current_project(self.user)
        if project is None:
            raise Http404
        return project


router = SimpleRouter()
router.register("insights", InsightsViewSet, basename="insights")
