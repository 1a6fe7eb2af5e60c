"""The gate in front of every socket. Consumers then check membership with `access`."""

from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.middleware import BaseMiddleware
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http.request import split_domain_port, validate_host

from bt_studio.projects.access import Visitor
from bt_studio.projects.models import ApiToken


def signed_in_only(application: Any) -> Any:
    """Admit a session from one of our own pages, or a bearer token, as `scope["user"]`."""
    return AuthMiddlewareStack(_Gate(application))


class _Gate(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        user = await database_sync_to_async(_identify)(scope)
        application: Any = self.inner if user.is_authenticated else WebsocketDenier.as_asgi()
        return await application({**scope, "user": user}, receive, send)


def _identify(scope: Any) -> Visitor:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.casefold() == "bearer":
        token = ApiToken.matching(secret).first()
        return token.user if token else AnonymousUser()
    return scope["user"] if _from_our_page(headers) else AnonymousUser()


def _from_our_page(headers: dict[str, str]) -> bool:
    # The port counts: a page on another port of localhost is sent our cookies too.
    host = headers.get("host", "")
    known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known_host and urlsplit(headers.get("origin", "")).netloc == host
