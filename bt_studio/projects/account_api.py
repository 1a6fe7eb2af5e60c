"""The caller's own name, password and tokens."""

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.projects.forms import ChangePasswordForm
from bt_studio.projects.limits import MAX_TOKENS, require_room
from bt_studio.projects.models import ApiToken
from bt_studio.projects.rest import ID, StrictViewSet
from bt_studio.projects.serializers import (
    AccountSerializer,
    NewTokenSerializer,
    PasswordSerializer,
    TokenSerializer,
)


class TokenViewSet(mixins.DestroyModelMixin, mixins.ListModelMixin, StrictViewSet[ApiToken]):
    """Your API tokens. Each can do whatever you can. Deleting one revokes it."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    filterset_fields = ["name"]
    lookup_value_regex = ID

    def get_queryset(self) -> QuerySet[ApiToken]:
        return ApiToken.objects.filter(user=self.user.pk).order_by("-pk")

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request) -> Response:
        name = self.read(TokenSerializer)["name"]
        require_room(self.get_queryset(), MAX_TOKENS, "tokens for one person; revoke some")
        token, secret = ApiToken.mint(self.user, name=name)
        return Response(NewTokenSerializer(token, context={"secret": secret}).data, status.HTTP_201_CREATED)


class AccountViewSet(StrictViewSet[User]):
    queryset = User.objects.none()
    serializer_class = AccountSerializer

    @action(detail=False)
    def me(self, request: Request) -> Response:
        """Whom your token or session stands for."""
        return Response(self.get_serializer(self.user).data)

    @me.mapping.patch
    def rename(self, request: Request) -> Response:
        """Change your user name."""
        serializer = self.get_serializer(self.user, data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        serializer.save()
        return Response(serializer.data)

    @extend_schema(request=PasswordSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def password(self, request: Request) -> Response:
        """Change your password, which signs out your other browsers. A first one is set on the page."""
        asked = self.read(PasswordSerializer)
        twice = dict.fromkeys(["new_password1", "new_password2"], asked["new_password"])
        form = ChangePasswordForm(request, asked | twice)
        if not form.is_valid():
            raise ValidationError(
                {name.rstrip("12"): [*map(str, said)] for name, said in form.errors.items()}
            )
        form.save()
        if request.auth is None:
            update_session_auth_hash(request, self.user)
        return Response(status=status.HTTP_204_NO_CONTENT)
