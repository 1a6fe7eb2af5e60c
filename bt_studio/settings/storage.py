"""Where data and tasks are kept, and where logs go."""

import logging
import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote

import environ
from django.core.exceptions import ImproperlyConfigured

from bt_studio.core.home import open_home

HOME = open_home()
if (HOME / "programs.toml").exists():
    os.environ.setdefault("BT_STUDIO_PROGRAMS", str(HOME / "programs.toml"))

_SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": HOME / "studio.sqlite3",
    # All three are needed for processes to write side by side without lock errors.
    "OPTIONS": {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA journal_mode=WAL", "timeout": 30},
}
# Without these, a server that vanishes from the network would be waited for during many minutes.
_POSTGRES_TIMEOUTS = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
_CERTIFICATE_CHECKS = ("required", "optional", "none", "CERT_REQUIRED", "CERT_OPTIONAL", "CERT_NONE")


def _url(variable: str, *schemes: str, example: str) -> str:
    url = os.environ.get(variable, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{variable} should look like {example}, or be unset.")
    return url


def _postgres(url: str) -> dict[str, Any]:
    try:
        parsed: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        parsed = {}
    if not parsed.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL needs a database's name, a numeric port, and %-escapes for signs in its password."
        )
    return parsed | {"OPTIONS": _POSTGRES_TIMEOUTS | parsed.get("OPTIONS", {})}


def _verified(url: str) -> str:
    """Kombu checks no certificate unless the address says so."""
    scheme, options = url.partition("://")[0], dict(parse_qsl(url.partition("?")[2]))
    check = options.get("ssl_cert_reqs")
    if check not in (None, *_CERTIFICATE_CHECKS):
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs should be required, optional or none.")
    return (
        f"{url}{'&' if '?' in url else '?'}ssl_cert_reqs=required"
        if scheme == "rediss" and not check
        else url
    )


_database_url = _url("DATABASE_URL", "postgres", "postgresql", example="postgres://USER:PASSWORD@HOST/NAME")
_redis_url = _url("REDIS_URL", "redis", "rediss", example="redis://:PASSWORD@HOST:6379/0")
if _redis_url and not re.fullmatch(r"\w+://[^/?;#]*(/[0-9]*)?(\?[^;#]*)?", _redis_url):
    raise ImproperlyConfigured(
        "REDIS_URL needs a database's number, as /0, and %-escapes for signs in its password."
    )
_is_shared = _database_url or os.environ.get("BT_STUDIO_URL")

DATABASES: dict[str, dict[str, Any]] = {"default": _postgres(_database_url) if _database_url else _SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Celery splits an address at ";", and SQLAlchemy reads "?" and "%" in it.
BROKER_URL = _verified(_redis_url) or f"sqla+sqlite:///{quote(str(HOME / 'broker.sqlite3'))}"

SERVICE_LOG_LEVEL = (os.environ.get("BT_STUDIO_LOG") or ("info" if _is_shared else "warning")).upper()
"""That of `serve` and `worker`. Other commands log only warnings."""
if SERVICE_LOG_LEVEL not in logging.getLevelNamesMapping():
    raise ImproperlyConfigured("BT_STUDIO_LOG should be debug, info, warning or error.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s"}},
    "filters": {
        "refusals": {"()": "bt_studio.core.logs.BriefRefusals"},
        "outages": {"()": "bt_studio.core.outages.OneLineForOutages"},
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["refusals", "outages"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # It would give a traceback at each attempt to reach a lost broker, which we report in a line.
        "celery.worker.consumer": {"level": "CRITICAL"},
    },
}
