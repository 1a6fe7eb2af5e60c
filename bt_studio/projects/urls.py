from django.urls import path

from bt_studio.projects import signing_in, views

app_name = "projects"
urlpatterns = [
    path("sign-in/", signing_in.SignIn.as_view(), name="sign-in"),
    path("sign-in/<slug:secret>/", signing_in.use_link, name="use-link"),
    path("sign-out/", signing_in.sign_out, name="sign-out"),
    path("join/<slug:secret>/", signing_in.join, name="join"),
    path("password/<slug:uidb64>/<slug:token>/", signing_in.ResetPassword.as_view(), name="reset"),
    path("account/", views.account, name="account"),
    path("projects/", views.project_list, name="list"),
    path("projects/<int:pk>/", views.project_page, name="detail"),
]
