from typing import Any

from django.urls import path

from bt_studio.play.consumers import PlayConsumer

_play: Any = PlayConsumer.as_asgi()
websocket_urlpatterns = [path("ws/play/<int:pk>/", _play)]
