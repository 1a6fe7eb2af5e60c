"""The studio's settings with a throw-away home and database, so that tests never touch the user's data.

With BT_STUDIO_TEST_SERVERS=1, each test process starts a PostgreSQL and a Redis of its own.
"""

import atexit
import os
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from bt_studio.cluster.throwaway import isolated, throwaway_servers

_cleanup = ExitStack()
atexit.register(_cleanup.close)

for _name in os.environ.keys() - isolated(os.environ).keys():
    del os.environ[_name]
os.environ["BT_STUDIO_HOME"] = _cleanup.enter_context(
    TemporaryDirectory(prefix="bt-studio-tests-", ignore_cleanup_errors=True)
)
_servers = {}
if os.environ.get("BT_STUDIO_TEST_SERVERS"):
    _servers = _cleanup.enter_context(throwaway_servers()).environment
os.environ.update(_servers)

from bt_studio.settings import *  # noqa: E402, F403
from bt_studio.settings import DATABASES, HOME  # noqa: E402

for _name in _servers:
    del os.environ[_name]  # A command that a test starts in a home of its own gets a database of its own.
if not _servers:
    # A file, so that servers and workers on other threads share it.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # The real one is slow on purpose.
