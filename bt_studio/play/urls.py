from django.urls import path

from bt_studio.play import views

app_name = "play"
urlpatterns = [
    path("play/", views.lobby, name="list"),
    path("play/<int:pk>/", views.game_page, name="detail"),
]
