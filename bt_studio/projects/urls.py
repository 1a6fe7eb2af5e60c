from django.urls import path

from bt_studio.projects import views

app_name = "projects"
urlpatterns = [
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-in/<slug:secret>/", views.use_link, name="use-link"),
    path("sign-out/", views.sign_out, name="sign-out"),
]
