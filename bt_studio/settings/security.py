"""Who may connect and sign in, and how much they may send."""

import environ

from bt_studio.settings.storage import HOME

_env = environ.Env()

SECRET_KEY = (HOME / "secret-key").read_text()
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_env.list("BT_STUDIO_ALLOWED_HOSTS", default=[])]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "bt_studio.projects.working.WorkingProjectMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

MAX_REQUEST_BYTES = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 200

LOGIN_URL = "projects:sign-in"
SESSION_COOKIE_NAME = "bt_studio_session"  # Other applications on localhost share our cookies.
SESSION_COOKIE_AGE = 90 * 24 * 3600
