from typing import Any

from django.urls import path

from bt_studio.runs.consumers import RunConsumer

_follow: Any = RunConsumer.as_asgi()
websocket_urlpatterns = [path("ws/runs/<int:pk>/", _follow)]
