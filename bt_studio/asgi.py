"""The web application: pages and the API over HTTP, and the sockets."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.core.asgi import get_asgi_application
from django.urls import re_path

from bt_studio.core.body_limit import limit_body

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "bt_studio.settings")
_http = get_asgi_application()

# These import models, which needs Django set up.
from bt_studio.arena import routing as arena  # noqa: E402
from bt_studio.mimicry import routing as mimicry  # noqa: E402
from bt_studio.play import routing as play  # noqa: E402
from bt_studio.projects.sockets import signed_in_only  # noqa: E402
from bt_studio.recordings import routing as recordings  # noqa: E402
from bt_studio.runs import routing as runs  # noqa: E402

socket_routes: list[Any] = [
    *runs.websocket_urlpatterns,
    *recordings.websocket_urlpatterns,
    *mimicry.websocket_urlpatterns,
    *play.websocket_urlpatterns,
    *arena.websocket_urlpatterns,
]
_deny: Any = WebsocketDenier.as_asgi()
_deny_the_rest: Any = re_path("", _deny)
_sockets = URLRouter([*socket_routes, _deny_the_rest])
application = ProtocolTypeRouter({"http": limit_body(_http), "websocket": signed_in_only(_sockets)})
