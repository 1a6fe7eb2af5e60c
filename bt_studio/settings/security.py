"""Who may connect and sign in, and how much they may send. All of HTTPS follows from BT_STUDIO_URL."""

import re

import environ
from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from bt_studio.settings.storage import HOME

_env = environ.Env()
_SHORTEST_KEY = 50


def _public_address() -> tuple[str, str]:
    """The origin as browsers spell it, and its host. Both are empty on a laptop."""
    given = _env.str("BT_STUDIO_URL", default="").strip()
    if not given:
        return "", ""
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/?", given.lower())
    if not found:
        raise ImproperlyConfigured(
            f"BT_STUDIO_URL should be like https://studio.example.org, with no path, but is {given!r}."
        )
    scheme, host, port = found.groups("")
    is_usual_port = port == {"http": ":80", "https": ":443"}[scheme]
    return f"{scheme}://{host}{'' if is_usual_port else port}", host


def _secret_key() -> str:
    # Not through `_env.str`, which takes a leading "$" for the name of another variable.
    given: str = _env.ENVIRON.get("BT_STUDIO_SECRET_KEY", "")
    if not given and not (PUBLIC_URL and _env.str("DATABASE_URL", default="")):
        return (HOME / "secret-key").read_text()
    if len(given) < _SHORTEST_KEY:
        raise ImproperlyConfigured(
            f"Set BT_STUDIO_SECRET_KEY to at least {_SHORTEST_KEY} random characters, the same on every"
            " machine. 'openssl rand -hex 32' prints some."
        )
    return given


PUBLIC_URL, _host = _public_address()
SECRET_KEY = _secret_key()
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_env.list("BT_STUDIO_ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(_host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health"]  # Probes go to each process, past the proxy.
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "bt_studio.core.freshness.NoStoreMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "bt_studio.projects.throttling.RateLimitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "bt_studio.projects.working.WorkingProjectMiddleware",
    "bt_studio.core.unavailable.UnavailableGame",
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF, NONCE],  # The text editor makes a style element.
        "img-src": [SELF, "data:", "blob:"],  # Charts are drawn from these to be saved as PNG.
        "font-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
# Each of Django's real caches pickles.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}

MAX_REQUEST_BYTES = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 200
MAX_REQUESTS_A_MINUTE = 12_000
MAX_SOCKETS = 2_000
MAX_SOCKETS_A_USER = 500

LOGIN_URL = "projects:sign-in"
SESSION_COOKIE_NAME = "bt_studio_session"  # Other applications on localhost share our cookies.
SESSION_COOKIE_AGE = 90 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
]
