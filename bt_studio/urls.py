from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import DefaultRouter

from bt_studio.arena import api as arena_api
from bt_studio.arena import opponents_api
from bt_studio.core.garbage import settle
from bt_studio.exports import api as exports_api
from bt_studio.history import api as history_api
from bt_studio.insights import api as insights_api
from bt_studio.logs import api as logs_api
from bt_studio.maps import api as maps_api
from bt_studio.mimicry import api as mimicry_api
from bt_studio.play import api as play_api
from bt_studio.projects import api as projects_api
from bt_studio.recordings import api as recordings_api
from bt_studio.rosters import api as rosters_api
from bt_studio.status import api as status_api
from bt_studio.studies import api as studies_api
from bt_studio.trees import api as trees_api
from bt_studio.trees import conversion_api, games_api

router = DefaultRouter()
router.include_format_suffixes = False
for module in (
    games_api,
    projects_api,
    trees_api,
    conversion_api,
    maps_api,
    recordings_api,
    mimicry_api,
    logs_api,
    play_api,
    arena_api,
    rosters_api,
    opponents_api,
    insights_api,
    history_api,
    studies_api,
    exports_api,
    status_api,
):
    router.registry.extend(module.router.registry)

handler500 = "bt_studio.status.unavailable.server_error"
handler404 = "bt_studio.core.not_found.not_found"
urlpatterns = [
    path("", include("bt_studio.projects.urls")),
    path("", include("bt_studio.runs.urls")),
    path("", include("bt_studio.trees.urls")),
    path("", include("bt_studio.maps.urls")),
    path("", include("bt_studio.recordings.urls")),
    path("", include("bt_studio.mimicry.urls")),
    path("", include("bt_studio.logs.urls")),
    path("", include("bt_studio.play.urls")),
    path("", include("bt_studio.arena.urls")),
    path("", include("bt_studio.rosters.urls")),
    path("", include("bt_studio.insights.urls")),
    path("", include("bt_studio.history.urls")),
    path("", include("bt_studio.studies.urls")),
    path("", include("bt_studio.exports.urls")),
    path("", include("bt_studio.status.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/", include(router.urls)),
]

settle()
