from django.urls import include, path

from bt_studio.mimicry import views

_mimicking = [
    path("", views.mimic_list, name="list"),
    path("new/", views.new_mimic, name="new"),
    path("<int:pk>/", views.mimic_detail, name="detail"),
    path("<int:pk>/moment/", views.moment, name="moment"),
]
_tuning = [
    path("new/", views.new_tuning, name="new"),
    path("<int:pk>/", views.tuning_detail, name="detail"),
]
urlpatterns = [
    path("mimic/", include((_mimicking, "mimicry"))),
    path("tune/", include((_tuning, "tuning"))),
]
