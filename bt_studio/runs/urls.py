from django.urls import path
from django.views.generic import RedirectView

from bt_studio.runs import views

app_name = "runs"
urlpatterns = [
    path("", views.run_list, name="list"),
    path("runs/", RedirectView.as_view(pattern_name="runs:list", query_string=True), name="index"),
    path("runs/new/", views.new_run, name="new"),
    path("runs/<int:pk>/", views.run_detail, name="detail"),
]
