from typing import Any

from django.db.models import Count
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.projects.rest import ProjectFilter, ProjectViewSet
from bt_studio.trees import serializers, services
from bt_studio.trees.models import NamedTree


class TreeFilter(ProjectFilter):
    class Meta:
        model = NamedTree
        fields = ["project", "game", "name"]


class TreesViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet[NamedTree]):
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
        named = services.create_tree(**self.read(serializers.NewTreeSerializer), user=self.user)
        return Response(
            self.get_serializer(self.get_queryset().get(pk=named.pk)).data, status.HTTP_201_CREATED
        )

    @extend_schema(responses=serializers.VersionSerializer(many=True), filters=False)
    @action(detail=True)
    def versions(self, request: Request, pk: str) -> Response:
        """A tree's versions, oldest first."""
        versions = self.get_object().versions.select_related("created_by").defer("text")
        return self.page_of(versions, serializers.VersionSerializer)

    @extend_schema(
        request=serializers.NewVersionSerializer, responses={201: serializers.VersionDetailSerializer}
    )
    @versions.mapping.post
    def add_version(self, request: Request, pk: str) -> Response:
        """Save the next version."""
        named = self.get_object()
        version = services.add_version(named, **self.read(serializers.NewVersionSerializer), user=self.user)
        return Response(serializers.VersionDetailSerializer(version).data, status.HTTP_201_CREATED)

    @extend_schema(
        parameters=[OpenApiParameter("number", int, OpenApiParameter.PATH)],
        responses=serializers.VersionDetailSerializer,
    )
    @action(detail=True, url_path=r"versions/(?P<number>\d{1,9})")
    def version(self, request: Request, pk: str, number: str) -> Response:
        """One version, in both forms."""
        version = get_object_or_404(self.get_object().versions, number=number)
        return Response(serializers.VersionDetailSerializer(version).data)


router = SimpleRouter()
router.register("trees", TreesViewSet, basename="tree")
