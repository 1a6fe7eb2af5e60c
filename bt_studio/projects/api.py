from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.projects import members, serializers
from bt_studio.projects.access import memberships, projects_of, require_owner
from bt_studio.projects.account_api import AccountViewSet, TokenViewSet
from bt_studio.projects.models import Invitation, Membership, Project, Role
from bt_studio.projects.rest import ID, ProjectFilter, ProjectViewSet, StrictViewSet
from bt_studio.projects.services import create_project, delete_project


class ProjectsViewSet(
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    StrictViewSet[Project],
):
    """The projects that you are a member of. Owners may rename one, and delete one that is empty."""

    queryset = Project.objects.none()
    serializer_class = serializers.ProjectSerializer
    filterset_fields = ["name"]
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Project]:
        return projects_of(self.request.user).prefetch_related("memberships__user")

    def check_object_permissions(self, request: Request, obj: Project) -> None:
        if request.method not in SAFE_METHODS:
            require_owner(request.user, obj)

    def perform_create(self, serializer: Any) -> None:
        serializer.instance = create_project(serializer.validated_data["name"], self.user)

    def perform_destroy(self, instance: Project) -> None:
        delete_project(instance)


class MemberFilter(ProjectFilter):
    class Meta:
        model = Membership
        fields = ["project", "role"]


class MemberViewSet(
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    ProjectViewSet[Membership],
):
    """The members of your projects. Owners change roles and remove people. To leave, delete your own."""

    queryset = Membership.objects.select_related("user")
    serializer_class = serializers.MemberSerializer
    filterset_class = MemberFilter

    def check_object_permissions(self, request: Request, obj: Membership) -> None:
        is_leaving = request.method == "DELETE" and obj.user == request.user
        if request.method not in SAFE_METHODS and not is_leaving:
            require_owner(request.user, obj.project_id)

    def perform_update(self, serializer: Any) -> None:
        if role := serializer.validated_data.get("role"):
            members.change_role(serializer.instance, role, self.user)

    def perform_destroy(self, instance: Membership) -> None:
        members.remove(instance, self.user)


class InvitationViewSet(mixins.DestroyModelMixin, mixins.ListModelMixin, StrictViewSet[Invitation]):
    """The open invitations to the projects that you own. Deleting one revokes its link."""

    queryset = Invitation.objects.none()
    serializer_class = serializers.InvitationSerializer
    filterset_class = ProjectFilter
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[Invitation]:
        owned = memberships(self.request.user).filter(role=Role.OWNER).values("project")
        return Invitation.valid().filter(project__in=owned).select_related("user").order_by("-pk")

    @extend_schema(request=serializers.InviteSerializer, responses={201: serializers.NewInvitationSerializer})
    def create(self, request: Request) -> Response:
        invitation, secret = members.invite(by=self.user, **self.read(serializers.InviteSerializer))
        path = reverse("projects:join", args=[secret])
        link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
        shown = serializers.NewInvitationSerializer(invitation, context={"link": link})
        return Response(shown.data, status.HTTP_201_CREATED)

    @extend_schema(request=serializers.AcceptSerializer, responses=serializers.MemberSerializer)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request) -> Response:
        """Join a project with the account that you have."""
        member = members.accept(self.read(serializers.AcceptSerializer)["secret"], self.user)
        return Response(serializers.MemberSerializer(member).data)


router = SimpleRouter()
router.register("projects", ProjectsViewSet, basename="project")
router.register("members", MemberViewSet, basename="member")
router.register("invitations", InvitationViewSet, basename="invitation")
router.register("tokens", TokenViewSet, basename="token")
router.register("account", AccountViewSet, basename="account")
