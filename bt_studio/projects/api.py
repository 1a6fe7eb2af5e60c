from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.routers import SimpleRouter

from bt_studio.projects.access import projects_of, require_write
from bt_studio.projects.models import Membership, Project
from bt_studio.projects.rest import StrictViewSet
from bt_studio.projects.services import create_project


class MemberSerializer(serializers.ModelSerializer[Membership]):
    user = serializers.CharField(source="user.username")

    class Meta:
        model = Membership
        fields = ["user", "role"]


class ProjectSerializer(serializers.ModelSerializer[Project]):
    members = MemberSerializer(source="memberships", many=True, read_only=True)

    class Meta:
        model = Project
        fields = ["id", "name", "members", "created_at"]

    def create(self, validated_data: dict[str, Any]) -> Project:
        return create_project(validated_data["name"], self.context["request"].user)


class ProjectsViewSet(
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    StrictViewSet[Project],
):
    """The projects that you are a member of."""

    queryset = Project.objects.none()
    serializer_class = ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return projects_of(self.request.user).prefetch_related("memberships__user")

    def check_object_permissions(self, request: Request, obj: Project) -> None:
        if request.method not in SAFE_METHODS:
            require_write(request.user, obj)


router = SimpleRouter()
router.register("projects", ProjectsViewSet, basename="project")
