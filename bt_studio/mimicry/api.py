from threading import BoundedSemaphore

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.cluster.computations import computed
from bt_studio.core.transfers import upload_text
from bt_studio.mimicry.bots import Bot, mimic_runs, source_number, tuning_runs
from bt_studio.mimicry.serializers import (
    NewMimicSerializer,
    NewTuningSerializer,
    StartedSerializer,
    TimelineFileSerializer,
)
from bt_studio.mimicry.starting import start_mimicking, start_tuning
from bt_studio.mimicry.tasks import draw_landscape
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.runs.models import Report, Run
from bt_studio.runs.rest import ListsRuns
from evolution.similarity.timeline_csv import is_timeline, read_timeline, write_timeline
from simulation.errors import InputError, reading
from simulation.games import game_class
from simulation.schema import Json

_GENERATION = OpenApiParameter("generation", int, description="From 1. By default, the latest.")
_SOURCE = OpenApiParameter("source", int, description="From 1. By default, the first.")
_AXES = [OpenApiParameter(axis, str, description="A parameter's name.") for axis in ("x", "y")]

_landscape_turn = BoundedSemaphore()


class _TunersViewSet(ListsRuns, mixins.RetrieveModelMixin, ProjectViewSet[Run]):
    serializer_class = StartedSerializer

    @extend_schema(parameters=[_GENERATION], responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def bot(self, request: Request, pk: str) -> Response:
        """A generation's best tree, its parameters, and its results beside those of the untuned tree."""
        return Response(self._bot().describe())

    @extend_schema(parameters=[_GENERATION, *_AXES], responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def landscape(self, request: Request, pk: str) -> Response:
        """The fitness over two parameters, with the others as tuned. One is worked out at a time."""
        bot = self._bot()
        run, axes = bot.run, {name: request.query_params.get(name) for name in "xy"}
        asked: Json = {"run": run.pk, "generation": bot.generation, **axes}
        if not _landscape_turn.acquire(blocking=False):
            raise Throttled(detail="Another landscape is being worked out. Try again in a moment.")
        try:
            return Response(computed(draw_landscape, self.user, run.project_id, run.game, **asked))
        finally:
            _landscape_turn.release()

    def _bot(self) -> Bot:
        return Bot.chosen(self.get_object(), self.request.query_params)

    def _started(self, run: Run) -> Response:
        return Response(self.get_serializer(run).data, status.HTTP_201_CREATED)


class MimicViewSet(_TunersViewSet):
    """The runs that mimic gameplays. Pause, resume, extend and cancel them under `runs`."""

    queryset = mimic_runs()

    @extend_schema(request=NewMimicSerializer, responses={201: StartedSerializer})
    def create(self, request: Request) -> Response:
        """Start tuning a tree to play like some gameplays."""
        return self._started(start_mimicking(self.user, self.read(NewMimicSerializer)))

    @extend_schema(parameters=[_GENERATION, _SOURCE], responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def comparison(self, request: Request, pk: str) -> Response:
        """A source's timeline and the bot's, with their similarity, its trends and a sample of its matrix."""
        bot = self._bot()
        return Response(bot.comparison(source_number(bot.run, request.query_params)))

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """How like the player the finished bot is: its standings, its style and where it differs most."""
        run = self.get_object()
        stored = Report.objects.filter(run=run).first()
        if stored is None:
            raise InputError("the run has no report yet; it gets one when it next finishes", field="status")
        return Response({"generation": run.scored_generation, **stored.data})

    @extend_schema(request={"multipart/form-data": TimelineFileSerializer}, responses=OpenApiTypes.OBJECT)
    @action(detail=False, methods=["post"], url_path="read-timeline")
    def read_timeline(self, request: Request) -> Response:
        """Check a file as one of a game's timelines, and give its text, or null for another kind of file."""
        asked = self.read(TimelineFileSerializer)
        text, game = upload_text(asked["file"]), game_class(asked["game"])
        if not is_timeline(text):
            return Response({"timeline": None})
        try:
            with reading(asked["file"].name):
                snapshots = read_timeline(text, features=game.features).of_game(game)
        except InputError as error:  # Its field is a column of the file, and not one of the request.
            raise InputError(str(error)) from None
        return Response({"timeline": write_timeline(game.features, snapshots), "snapshots": len(snapshots)})


class TuneViewSet(_TunersViewSet):
    """The runs that tune a tree for score or wins. Pause, resume, extend and cancel them under `runs`."""

    queryset = tuning_runs()

    @extend_schema(request=NewTuningSerializer, responses={201: StartedSerializer})
    def create(self, request: Request) -> Response:
        """Start tuning a tree. The setting `goal` is score or wins."""
        return self._started(start_tuning(self.user, self.read(NewTuningSerializer)))


router = SimpleRouter()
router.register("mimic", MimicViewSet, basename="mimic")
router.register("tune", TuneViewSet, basename="tune")
