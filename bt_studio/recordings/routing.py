from typing import Any

from django.urls import path

from bt_studio.recordings.consumers import RecordingConsumer, WatchConsumer

_stored: Any = RecordingConsumer.as_asgi()
_watched: Any = WatchConsumer.as_asgi()
websocket_urlpatterns = [
    path("ws/recordings/<int:pk>/", _stored),
    path("ws/runs/<int:pk>/watch/", _watched),
]
