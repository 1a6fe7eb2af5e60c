from typing import Any

from django.urls import path

from bt_studio.mimicry.consumers import BotConsumer, MomentConsumer, SourceConsumer

_source: Any = SourceConsumer.as_asgi()
_bot: Any = BotConsumer.as_asgi()
_moment: Any = MomentConsumer.as_asgi()
websocket_urlpatterns = [
    path("ws/mimic/<int:pk>/source/", _source),
    path("ws/mimic/<int:pk>/bot/", _bot),
    path("ws/mimic/<int:pk>/moment/", _moment),
]
