from django.urls import path

from bt_studio.status import views

app_name = "status"
urlpatterns = [
    path("status/", views.status, name="status"),
    path("health/live/", views.live, name="live"),
    path("health/ready/", views.ready, name="ready"),
]
