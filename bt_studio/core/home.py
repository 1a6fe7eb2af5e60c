"""The private folder that holds an installation's database, queue and secret key."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_PRIVATE_FILES = ("secret-key", "studio.sqlite3", "broker.sqlite3")


def open_home() -> Path:
    """The home folder, created with its secret key if this is the first use."""
    home = Path(os.environ.get("BT_STUDIO_HOME") or user_data_path("bt-studio")).expanduser().resolve()
    try:
        _furnish(home)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {home}: {error.strerror}. Set BT_STUDIO_HOME to a writable folder."
        ) from None
    return home


def _furnish(home: Path) -> None:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(home / "secret-key.lock"):
        # The folder may be one that the user made, and that others can read.
        for name in _PRIVATE_FILES:
            if not (home / name).exists():
                (home / name).touch(mode=0o600)
        if not (home / "secret-key").read_text():
            (home / "secret-key").write_text(secrets.token_urlsafe(50))
