"""Django's settings. The defaults need nothing installed and nothing configured."""

from pathlib import Path

import django_stubs_ext

from bt_studio.settings.api import *
from bt_studio.settings.security import *
from bt_studio.settings.storage import *

django_stubs_ext.monkeypatch()
_PACKAGE = Path(__file__).parents[1]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "bt_studio.projects",
    "bt_studio.trees",
    "bt_studio.maps",
    "bt_studio.recordings",
    "bt_studio.runs",
    "bt_studio.play",
    "bt_studio.logs",
    "bt_studio.mimicry",
    "bt_studio.arena",
    "bt_studio.insights",
    "bt_studio.history",
    "bt_studio.studies",
    "bt_studio.exports",
    "bt_studio.cluster",
    "bt_studio.commands",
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
SERVESTATIC_USE_STATIC_ROOT = SERVESTATIC_USE_FINDERS = True  # Our bundle, and the API viewer's files.
SERVESTATIC_MAX_AGE = 0  # File names carry no hash, so browsers must ask whether they changed.

TIME_ZONE = "UTC"
USE_I18N = False
