from typing import Any

from django.urls import path

from bt_studio.recordings.consumers import IndividualConsumer, RecordingConsumer, TreeConsumer

_stored: Any = RecordingConsumer.as_asgi()
_individual: Any = IndividualConsumer.as_asgi()
_tree: Any = TreeConsumer.as_asgi()
websocket_urlpatterns = [
    path("ws/recordings/<int:pk>/", _stored),
    path("ws/runs/<int:pk>/watch/", _individual),
    path("ws/projects/<int:pk>/watch/", _tree),
]
