"""The gate in front of every socket. Consumers then check membership with `access`."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth.models import User
from django.http.request import split_domain_port, validate_host

from bt_studio.projects.access import memberships
from bt_studio.projects.models import ApiToken
from bt_studio.projects.revoking import Admission, Watch

ACCESS_CHANGED = 4403
"""The code with which a socket is closed when its token, its session or a membership ends."""
logger = logging.getLogger(__name__)


def signed_in_only(application: Any) -> Any:
    """Admit a session from one of our own pages, or a bearer token, as `scope["user"]`, while it lasts."""
    gate: Any = _Gate(application)
    return AuthMiddlewareStack(gate)


class _Gate:
    def __init__(self, inner: Any) -> None:
        self._inner = inner
        self._watch = Watch()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        admission = await database_sync_to_async(_admit)(scope)
        if admission is None:
            await send({"type": "websocket.close"})
        elif limit := self._limit_reached(admission.user):
            await _refuse(send, f"The limit is {limit}.")
        else:
            with self._watch.over(admission):
                await self._serve({**scope, "user": admission.user}, receive, send, admission.revoked)

    def _limit_reached(self, user: User) -> str:
        others = self._watch.open
        if len(others) >= settings.MAX_SOCKETS:
            return f"{settings.MAX_SOCKETS:,} open sockets"
        if sum(each.user.pk == user.pk for each in others) >= settings.MAX_SOCKETS_A_USER:
            return f"{settings.MAX_SOCKETS_A_USER:,} open sockets for one person"
        return ""

    async def _serve(self, scope: Any, receive: Any, send: Any, revoked: asyncio.Event) -> None:
        async def send_while_allowed(message: Any) -> None:
            if not revoked.is_set():
                await send(message)

        async def receive_while_allowed() -> Any:
            message = await receive()
            return {"type": "websocket.disconnect", "code": ACCESS_CHANGED} if revoked.is_set() else message

        async def hang_up() -> None:
            await revoked.wait()
            with suppress(OSError, RuntimeError):  # It has closed already.
                await send({"type": "websocket.close", "code": ACCESS_CHANGED, "reason": "Access changed."})

        closer = asyncio.create_task(hang_up())
        try:
            await self._inner(scope, receive_while_allowed, send_while_allowed)
        finally:
            if not revoked.is_set():
                closer.cancel()
            await asyncio.wait([closer])


async def _refuse(send: Any, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "websocket.http.response.start", "status": 429, "headers": headers})
    await send({"type": "websocket.http.response.body", "body": json.dumps({"detail": detail}).encode()})


def _admit(scope: Any) -> Admission | None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    if scheme.casefold() == "bearer":
        token = ApiToken.matching(secret).first()
        return Admission(token.user, _projects(token.user), token=token.pk) if token else None
    user = scope["user"]
    if user.is_authenticated and _from_our_page(headers):
        return Admission(user, _projects(user), session=scope["session"].session_key)
    return None


def _projects(user: User) -> set[int]:
    return set(memberships(user).values_list("project", flat=True))


def _from_our_page(headers: dict[str, str]) -> bool:
    origin, host = headers.get("origin", ""), headers.get("host", "")
    is_secure = settings.PUBLIC_URL.startswith("https:")
    if is_secure and origin == settings.PUBLIC_URL:
        return True
    # The port counts: a page on another port of localhost is sent our cookies too.
    own = [f"{scheme}://{host}" for scheme in (("https",) if is_secure else ("http", "https"))]
    if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS) and origin in own:
        return True
    logger.info("A socket to %.100r was refused, since its page is at %.100r.", host, origin)
    return False
