"""API tokens, sent as `Authorization: Bearer TOKEN`."""

from django.contrib.auth.models import User
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from bt_studio.projects.models import ApiToken


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.matching(key).first()
        if token is None:
            raise AuthenticationFailed("This token is not valid. Make one on your account page.")
        return token.user, token
