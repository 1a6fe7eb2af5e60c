from django.urls import path

from bt_studio.studies import views

app_name = "studies"
urlpatterns = [
    path("studies/", views.study_list, name="list"),
    path("studies/new/", views.new_study, name="new"),
    path("studies/<int:pk>/", views.study_detail, name="detail"),
]
