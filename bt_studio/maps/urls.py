from django.urls import path

from bt_studio.maps import views

app_name = "maps"
urlpatterns = [path("maps/", views.map_list, name="list")]
