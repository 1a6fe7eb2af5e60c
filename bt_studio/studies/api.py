from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.core.filtering import read_filters
from bt_studio.maps.services import find_map_set
from bt_studio.projects.access import visible
from bt_studio.projects.rest import BinsOnDestroy, ProjectFilter, ProjectViewSet
from bt_studio.runs.models import Run
from bt_studio.studies import services
from bt_studio.studies.estimates import planned_seconds
from bt_studio.studies.models import Study
from bt_studio.studies.results import report_of
from bt_studio.studies.serializers import (
    NewStudySerializer,
    PlanSerializer,
    ReportSerializer,
    StudySerializer,
    StudyTrialSerializer,
    TrialQuerySerializer,
)
from evolution.rivals import rival, split_names
from evolution.studies.catalogue import experiment
from evolution.studies.design import Design
from evolution.studies.experiment import Order
from evolution.studies.grid import leaves_note, leaves_of
from evolution.studies.typed import read_values
from simulation.errors import InputError
from simulation.games import game_class, load_game


class StudyFilter(ProjectFilter):
    class Meta:
        model = Study
        fields = ["project", "game", "kind"]


class StudyViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    BinsOnDestroy,
    ProjectViewSet[Study],
):
    """Grids of runs, and the papers' experiments."""

    queryset = Study.objects.counted()
    serializer_class = StudySerializer
    filterset_class = StudyFilter
    http_method_names = ["get", "head", "options", "post", "patch", "delete"]

    @extend_schema(request=NewStudySerializer, responses={201: StudySerializer})
    def create(self, request: Request) -> Response:
        """Start a study. It answers at once. Workers play the trials."""
        asked = self.read(NewStudySerializer)
        study = services.start_study(asked["project"], _design(asked), self.user, asked["name"])
        return Response(self._fresh(study), status.HTTP_201_CREATED)

    def perform_update(self, serializer: Any) -> None:
        # Saving the whole row would undo a pause that came since it was read.
        serializer.instance.name = serializer.validated_data.get("name", serializer.instance.name)
        serializer.instance.save(update_fields=["name"])

    @extend_schema(request=NewStudySerializer, responses=PlanSerializer)
    @action(detail=False, methods=["post"])
    def plan(self, request: Request) -> Response:
        """Check a study and say how large it is, without starting it."""
        asked = self.read(NewStudySerializer)
        design = _design(asked)
        seconds = planned_seconds(design, visible(Run.objects.all(), self.user))
        size = {"cells": len(design.cells), "trials": design.trials, "runs": design.runs}
        read = {"typed": _typed(asked), "leaves": _leaves(design), "leaves_note": leaves_note(design)}
        return Response(PlanSerializer({**size, **read, "seconds": seconds}).data)

    @extend_schema(responses=ReportSerializer)
    @action(detail=True)
    def results(self, request: Request, pk: str) -> Response:
        """Tables, charts and tests, from the trials that have finished so far."""
        return Response(report_of(self.get_object()).model_dump(mode="json"))

    @extend_schema(responses=StudyTrialSerializer(many=True), parameters=[TrialQuerySerializer])
    @action(detail=True, filter_backends=[])
    def trials(self, request: Request, pk: str) -> Response:
        """Its trials, with their runs and scores. `cell` is a position, from 0, in the results' `cells`."""
        asked = read_filters(request, TrialQuerySerializer)
        return self.page_of(self.get_object().trials.brief().filter(**asked), StudyTrialSerializer)

    @extend_schema(request=None, responses=StudySerializer)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        """Stop its trials, keeping what they have done."""
        return self._after(Study.pause)

    @extend_schema(request=None, responses=StudySerializer)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        """Hand it to the workers, even if a command has it."""
        return self._after(services.resume)

    @extend_schema(request=None, responses=StudySerializer)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Try every failed trial again, and resume."""
        return self._after(services.retry)

    def _after(self, change: Callable[[Study], None]) -> Response:
        study = self.get_object()
        change(study)
        return Response(self._fresh(study))

    def _fresh(self, study: Study) -> Any:
        return StudySerializer(self.get_queryset().get(pk=study.pk)).data


def _design(asked: dict[str, Any]) -> Design:
    kind = experiment(asked["kind"])
    name = kind.game_for(asked["game"])
    map_set = find_map_set(asked["project"], asked["map_set"], name)
    game = load_game(name, maps=map_set.maps if map_set else ())
    rivals = [rival(game, each) for each in split_names(asked["opponent"]) if each]
    given = {field: asked[field] for field in Order.model_fields if field in asked}
    for setting, values in _typed(asked).items():
        if setting in given["settings"] | given["vary"]:
            raise InputError("is given twice; set it or vary it, once", field=setting)
        part, value = ("settings", values[0]) if len(values) == 1 else ("vary", values)
        given[part] = given[part] | {setting: value}
    return kind.design(Order.checked({**given, "rivals": rivals, "maps": game.maps}))


def _typed(asked: dict[str, Any]) -> dict[str, list[str]]:
    game = game_class(experiment(asked["kind"]).game_for(asked["game"]))
    return {setting: read_values(game, setting, text) for setting, text in asked["typed"].items()}


def _leaves(design: Design) -> dict[str, list[str]]:
    leaves = {(cell.method, leaves_of(cell)) for cell in design.cells if leaves_of(cell)}
    return {method: sorted(each for name, each in leaves if name == method) for method, _ in leaves}


router = SimpleRouter()
router.register("studies", StudyViewSet)
