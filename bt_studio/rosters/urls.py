from django.urls import path

from bt_studio.rosters import views

app_name = "rosters"
urlpatterns = [path("rosters/new/", views.new_roster, name="new")]
