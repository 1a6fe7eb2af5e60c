from django.urls import path

from bt_studio.exports import views

app_name = "exports"
urlpatterns = [
    path("api/docs/", views.api_docs, name="api-docs"),
    path("import/", views.import_page, name="import"),
]
