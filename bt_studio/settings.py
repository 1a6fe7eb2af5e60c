"""Django's settings. The defaults need nothing installed and nothing configured."""

from pathlib import Path

import django_stubs_ext
import environ

from bt_studio.home import open_home

django_stubs_ext.monkeypatch()
_env = environ.Env()
_PACKAGE = Path(__file__).parent

HOME = open_home()
SECRET_KEY = (HOME / "secret-key").read_text()
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_env.list("BT_STUDIO_ALLOWED_HOSTS", default=[])]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "bt_studio.projects",
    "bt_studio.trees",
    "bt_studio.maps",
    "bt_studio.recordings",
    "bt_studio.runs",
    "bt_studio.play",
    "bt_studio.mimicry",
    "bt_studio.arena",
    "bt_studio.commands",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "bt_studio.urls"

# A wheel carries the templates inside the package; a checkout has them in the front end's folder.
_TEMPLATES = _PACKAGE / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES if _TEMPLATES.is_dir() else _PACKAGE.parent / "frontend" / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = _PACKAGE / "static"
SERVESTATIC_MAX_AGE = 0  # File names carry no hash, so browsers must ask whether they changed.

MAX_REQUEST_BYTES = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 200

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "studio.sqlite3",
        # All three are needed for processes to write side by side without lock errors.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL",
            "timeout": 30,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
BROKER_URL = f"sqla+sqlite:///{HOME / 'broker.sqlite3'}"

LOGIN_URL = "projects:sign-in"
SESSION_COOKIE_NAME = "bt_studio_session"  # Other applications on localhost share our cookies.
SESSION_COOKIE_AGE = 90 * 24 * 3600
TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "bt_studio.projects.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "bt_studio.rest.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "bt_studio.rest.handle_exception",
    "UNICODE_JSON": False,  # Messages quote input, which may hold characters that UTF-8 cannot.
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "BT Studio",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
