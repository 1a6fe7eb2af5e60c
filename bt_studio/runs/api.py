from collections.abc import Callable
from typing import Any, cast

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.projects.rest import BinsOnDestroy
from bt_studio.runs import serializers, services
from bt_studio.runs.generations_api import GenerationsViewSet
from bt_studio.runs.models import Run
from bt_studio.runs.rest import ListsRuns, start_asked
from bt_studio.runs.tags import set_tags
from evolution.spec import RunSpec, usual_rival
from simulation.games import load_game


class RunsViewSet(ListsRuns, mixins.RetrieveModelMixin, BinsOnDestroy, GenerationsViewSet):
    """The runs of your projects, newest first."""

    queryset = Run.objects.light()
    serializer_class = serializers.RunSerializer

    @extend_schema(request=serializers.NewRunSerializer, responses={201: serializers.RunSerializer})
    def create(self, request: Request) -> Response:
        """Start a run."""
        run = start_asked(self.read(serializers.NewRunSerializer), self.user, _spec)
        return Response(self.get_serializer(run).data, status.HTTP_201_CREATED)

    @extend_schema(request=serializers.RunLabelsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Change a run's name, notes, tags or star."""
        run, labels = self.get_object(), self.read(serializers.RunLabelsSerializer)
        with transaction.atomic():
            if "tags" in labels:
                set_tags(run, labels.pop("tags"))
            Run.objects.filter(pk=run.pk).update(**labels)
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: str) -> Response:
        """Stop after the last finished generation, and score its best tree."""
        return self._apply(services.finish)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        """Stop at once, keeping every finished generation."""
        return self._apply(services.pause)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Go on with a paused run, or retry a failed one."""
        return self._apply(services.resume)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """Stop for good, keeping every finished generation."""
        return self._apply(services.cancel)

    @extend_schema(request=serializers.ExtensionSerializer)
    @action(detail=True, methods=["post"])
    def extend(self, request: Request, pk: str) -> Response:
        """Give a run more generations, time or games. One that was stopped early gets exactly that much."""
        run = self.get_object()
        [(limit, more)] = self.read(serializers.ExtensionSerializer).items()
        if limit == "generations":
            services.extend(run, more)
        else:
            services.extend_budget(run, cast(services.Budget, limit), more)
        return Response(self.get_serializer(run).data)

    def _apply(self, change: Callable[[Run], None]) -> Response:
        run = self.get_object()
        change(run)
        return Response(self.get_serializer(run).data)


def _spec(**given: Any) -> RunSpec:
    if not given["opponent"]:
        game = load_game(given["game"], maps=given["maps"])
        given["opponent"] = [usual_rival(game, given["method"], given["settings"], None)]
    return RunSpec.build(**given)
