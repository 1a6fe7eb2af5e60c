from django.urls import path

from bt_studio.recordings.consumers import RecordingConsumer, WatchConsumer

websocket_urlpatterns = [
    path("ws/recordings/<int:pk>/", RecordingConsumer.as_asgi()),
    path("ws/runs/<int:pk>/watch/", WatchConsumer.as_asgi()),
]
