from typing import Any

from django.urls import path

from bt_studio.arena.consumers import ArenaGameConsumer

_game: Any = ArenaGameConsumer.as_asgi()
websocket_urlpatterns = [path("ws/arena/<int:pk>/", _game)]
