from collections.abc import Callable

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.maps.services import find_map_set
from bt_studio.projects.rest import ProjectFilter, ProjectViewSet
from bt_studio.runs import serializers, services
from bt_studio.runs.models import Run
from bt_studio.runs.subtrees import support_history
from bt_studio.trees.seeding import find_trees, seed_texts
from evolution.spec import RunSpec


class RunFilter(ProjectFilter):
    class Meta:
        model = Run
        fields = ["project", "game", "method", "opponent", "status"]


class RunsViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet[Run]):
    """The runs of your projects, newest first."""

    queryset = Run.objects.light()
    serializer_class = serializers.RunSerializer
    filterset_class = RunFilter

    @extend_schema(request=serializers.NewRunSerializer, responses={201: serializers.RunSerializer})
    def create(self, request: Request) -> Response:
        """Start a run."""
        given = self.read(serializers.NewRunSerializer)
        project, name = given.pop("project"), given.pop("name")
        map_set = find_map_set(project, given.pop("map_set"), given["game"])
        with seed_texts(find_trees(project, given["game"], given.pop("seed_trees"))) as seeds:
            spec = RunSpec.build(**given, maps=map_set.maps if map_set else (), seed_trees=seeds)
        run = services.start_run(project, spec, user=self.user, name=name, map_set=map_set)
        return Response(self.get_serializer(run).data, status.HTTP_201_CREATED)

    @extend_schema(request=serializers.RenamingSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a run."""
        run = self.get_object()
        run.name = self.read(serializers.RenamingSerializer)["name"]
        run.save(update_fields=["name"])
        return Response(self.get_serializer(run).data)

    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a run that is not under way. Trees and recordings that were saved from it stay."""
        services.delete(self.get_object())
        return Response(status=status.HTTP_204_NO_CONTENT)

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
        """Plan more generations. A run that a rule or a limit stopped plays exactly that many more."""
        return self._apply(lambda run: services.extend(run, **self.read(serializers.ExtensionSerializer)))

    @extend_schema(responses=serializers.GenerationSerializer(many=True), filters=False)
    @action(detail=True)
    def generations(self, request: Request, pk: str) -> Response:
        """The summary of each generation."""
        return self.page_of(self.get_object().generations.defer("packed"), serializers.GenerationSerializer)

    @extend_schema(
        parameters=[OpenApiParameter("number", int, OpenApiParameter.PATH)],
        responses=serializers.GenerationDetailSerializer,
    )
    @action(detail=True, url_path=r"generations/(?P<number>\d{1,9})")
    def generation(self, request: Request, pk: str, number: str) -> Response:
        """One generation's population and mined subtrees."""
        row = get_object_or_404(self.get_object().generations, number=number)
        return Response(serializers.GenerationDetailSerializer(row).data)

    @extend_schema(
        parameters=[serializers.SubtreeQuerySerializer], responses=serializers.SubtreeHistorySerializer
    )
    @action(detail=True)
    def subtrees(self, request: Request, pk: str) -> Response:
        """The support, over the whole run, of the subtrees mined in one generation."""
        run = self.get_object()
        query = serializers.SubtreeQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        number = query.validated_data.get("generation", run.generations_done)
        mined = get_object_or_404(run.generations, number=number).unpack().subtrees if number else ()
        numbers, series = support_history(run, [subtree.tree for subtree in mined], number)
        subtrees = [
            {"tree": each.tree, "supports": supports} for each, supports in zip(mined, series, strict=True)
        ]
        return Response(
            serializers.SubtreeHistorySerializer({"generations": numbers, "subtrees": subtrees}).data
        )

    def _apply(self, change: Callable[[Run], None]) -> Response:
        run = self.get_object()
        change(run)
        return Response(self.get_serializer(run).data)


router = SimpleRouter()
router.register("runs", RunsViewSet, basename="run")
