from django.urls import path

from bt_studio.history import views

app_name = "history"
urlpatterns = [
    path("compare/", views.compare, name="compare"),
    path("runs/<int:pk>/again/", views.again, name="again"),
    path("bin/", views.bin_page, name="bin"),
]
