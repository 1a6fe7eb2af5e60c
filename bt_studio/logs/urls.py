from django.urls import path

from bt_studio.logs import views

app_name = "logs"
urlpatterns = [
    path("logs/", views.log_list, name="list"),
    path("logs/<int:pk>/", views.log_detail, name="detail"),
]
