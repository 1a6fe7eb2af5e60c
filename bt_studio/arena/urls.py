from django.urls import path

from bt_studio.arena import views

app_name = "arena"
urlpatterns = [
    path("arena/", views.arena_list, name="list"),
    path("arena/new/", views.new_arena, name="new"),
    path("arena/<int:pk>/", views.arena_detail, name="detail"),
    path("arena/<int:pk>/games/", views.game_list, name="games"),
    path("arena/<int:pk>/games/<int:number>/", views.game_replay, name="game"),
]
