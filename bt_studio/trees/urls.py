from django.urls import path

from bt_studio.trees import views

app_name = "trees"
urlpatterns = [
    path("trees/", views.tree_list, name="list"),
    path("trees/new/", views.new_tree, name="new"),
    path("trees/<int:pk>/", views.tree_detail, name="detail"),
]
