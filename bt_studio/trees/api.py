from typing import Any

from django.db.models import Count
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.projects.rest import BinsOnDestroy, ProjectFilter, ProjectViewSet
from bt_studio.trees import serializers, services
from bt_studio.trees.differences import compare
from bt_studio.trees.drafts_api import DraftsViewSet
from bt_studio.trees.models import NamedTree
from simulation.errors import InputError


class TreeFilter(ProjectFilter):
    class Meta:
        model = NamedTree
        fields = ["project", "game", "name"]


class TreesViewSet(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, BinsOnDestroy, ProjectViewSet[NamedTree]
):
    """The named trees of your projects. Each has versions, which never change."""

    queryset = NamedTree.objects.annotate(version_count=Count("versions")).order_by("game", "name", "id")
    filterset_class = TreeFilter

    def get_serializer_class(self) -> Any:
        listing = self.action == "list"
        return serializers.NamedTreeSerializer if listing else serializers.NamedTreeDetailSerializer

    @extend_schema(
        request=serializers.NewTreeSerializer, responses={201: serializers.NamedTreeDetailSerializer}
    )
    def create(self, request: Request) -> Response:
        given = self.read(serializers.NewTreeSerializer)
        source = services.find_source(
            given["project"], given["game"], given.pop("run"), given.pop("settings")
        )
        named = services.create_tree(**given, user=self.user, source=source)
        return self._show(named, status.HTTP_201_CREATED)

    @extend_schema(
        request=serializers.TreeImportSerializer, responses={201: serializers.NamedTreeDetailSerializer}
    )
    @action(
        detail=False, methods=["post"], url_path="import", url_name="import", parser_classes=[MultiPartParser]
    )
    def import_file(self, request: Request) -> Response:
        """Add the tree in a file, or in a main file and those that it includes, under that file's name."""
        given = self.read(serializers.TreeImportSerializer)
        files = services.bundle_of(given.pop("file"), given.pop("path"))
        named = services.import_tree(**given, files=files, user=self.user)
        return self._show(named, status.HTTP_201_CREATED)

    @extend_schema(request=serializers.TreeChangeSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a tree, or give it to another game."""
        named = self.get_object()
        services.change_tree(named, **self.read(serializers.TreeChangeSerializer))
        return self._show(named, status.HTTP_200_OK)

    @extend_schema(
        parameters=[serializers.NumberRangeSerializer],
        responses=serializers.VersionSerializer(many=True),
        filters=False,
    )
    @action(detail=True)
    def versions(self, request: Request, pk: str) -> Response:
        """A tree's versions, oldest first."""
        span = serializers.NumberRangeSerializer.read(request)
        versions = self.get_object().versions.select_related("created_by").defer("text")
        return self.page_of(versions.filter(number__range=span), serializers.VersionSerializer)

    @extend_schema(
        request=serializers.NewVersionSerializer, responses={201: serializers.SavedVersionSerializer}
    )
    @versions.mapping.post
    def add_version(self, request: Request, pk: str) -> Response:
        """Save the next version."""
        named = self.get_object()
        given = self.read(serializers.NewVersionSerializer)
        edited = named.versions.filter(number=given["edited"] or named.versions.count()).first()
        if edited is None:
            raise InputError(f"the tree has no version {given['edited']}", field="edited")
        source = services.find_source(named.project, named.game, given["run"], given["settings"], edited)
        version = services.add_version(named, given["tree"], self.user, given["note"], source)
        saved = serializers.SavedVersionSerializer(version, context={"base": given["base"]})
        return Response(saved.data, status.HTTP_201_CREATED)

    @extend_schema(
        parameters=[OpenApiParameter("number", int, OpenApiParameter.PATH)],
        responses=serializers.VersionDetailSerializer,
    )
    @action(detail=True, url_path=r"versions/(?P<number>\d{1,9})")
    def version(self, request: Request, pk: str, number: str) -> Response:
        """One version, in both forms."""
        version = get_object_or_404(self.get_object().versions, number=number)
        return Response(serializers.VersionDetailSerializer(version).data)

    @extend_schema(parameters=[serializers.DiffQuerySerializer], responses=serializers.DiffSerializer)
    @action(detail=True)
    def diff(self, request: Request, pk: str) -> Response:
        """The lines of two versions, each marked as the same, removed or added."""
        named = self.get_object()
        query = serializers.DiffQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        new = query.validated_data.get("new", named.versions.count())
        old = query.validated_data.get("old", max(new - 1, 1))
        lines = compare(*(get_object_or_404(named.versions, number=each).text for each in (old, new)))
        return Response({"old": old, "new": new, "lines": [line._asdict() for line in lines]})

    def _show(self, named: NamedTree, code: int) -> Response:
        return Response(self.get_serializer(self.get_queryset().get(pk=named.pk)).data, code)


router = SimpleRouter()
router.register("drafts", DraftsViewSet, basename="draft")
router.register("trees", TreesViewSet, basename="tree")
