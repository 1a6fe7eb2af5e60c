"""The studio's settings with a throw-away home, so that tests never touch the user's data."""

import os
from tempfile import TemporaryDirectory

_home = TemporaryDirectory(prefix="bt-studio-tests-", ignore_cleanup_errors=True)
os.environ["BT_STUDIO_HOME"] = _home.name

from bt_studio.settings import *  # noqa: E402, F403
from bt_studio.settings import DATABASES, HOME  # noqa: E402

# A file, so that servers and workers on other threads share it.
DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
