from django.urls import path

from bt_studio.recordings import views

app_name = "recordings"
urlpatterns = [
    path("recordings/", views.recording_list, name="list"),
    path("recordings/<int:pk>/", views.recording_detail, name="detail"),
    path("runs/<int:pk>/watch/", views.watch, name="watch"),
    path("runs/<int:pk>/watch/download/", views.watch_download, name="watch-download"),
    path("watch/", views.watch_tree, name="watch-tree"),
    path("watch/download/", views.watch_tree_download, name="watch-tree-download"),
]
