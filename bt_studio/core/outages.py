"""Telling a full disk or a lost database, which pass, from faults in our work, which do not."""

import errno
import logging
import shutil
import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection

Result = TypeVar("Result")

DISK_FULL = "The disk is full"
DATABASE_FULL = "The database's disk is full"
DATABASE_LOST = "The database cannot be reached"
DATABASE_BUSY = "The database is busy"
DATABASE_READ_ONLY = "The database cannot be written to"

_LEAST_FREE_BYTES = 2**20
_RETRY_SECONDS = 0.5
_REPEAT_WARNING_SECONDS = 30
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DATABASE_LOST,
    sqlite3.SQLITE_CANTOPEN: DATABASE_LOST,
    sqlite3.SQLITE_BUSY: DATABASE_BUSY,
    sqlite3.SQLITE_READONLY: DATABASE_READ_ONLY,
}
_BY_SQLSTATE_PREFIX = {
    "53100": DATABASE_FULL,
    "25006": DATABASE_READ_ONLY,
    "40": DATABASE_BUSY,
    "53": DATABASE_BUSY,
    "08": DATABASE_LOST,
    "57": DATABASE_LOST,
    "58": DATABASE_LOST,
}
logger = logging.getLogger(__name__)


def outage(error: BaseException | None) -> str | None:
    """The outage that caused an error, in words fit for anyone to read, or None for any other error."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if not isinstance(error, Error):
        return None
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        found = _BY_SQLITE_CODE.get(code & 0xFF)
        return DISK_FULL if found and disk_is_full() else found
    if state := getattr(error.__cause__, "sqlstate", None):
        return next((text for start, text in _BY_SQLSTATE_PREFIX.items() if state.startswith(start)), None)
    return DATABASE_LOST if isinstance(error, OperationalError | InterfaceError) else None


def in_detail(error: BaseException) -> str:
    """One line for an operator. It may name hosts and accounts, so it is not for pages."""
    detail = str(error).strip().partition("\n")[0]
    return f"{outage(error)} ({detail})"


def disk_is_full() -> bool:
    """That of the home folder, which holds SQLite's files."""
    return shutil.disk_usage(settings.HOME).free < _LEAST_FREE_BYTES


def retry_in_outage(action: Callable[[], Result], give_up: Callable[[], bool] = lambda: False) -> Result:
    """Do something, trying again for as long as an outage stops it."""
    while True:
        try:
            return action()
        except Exception as error:
            if not outage(error) or give_up():
                raise
            logger.warning("Waiting", exc_info=error)
            reconnect()
            time.sleep(_RETRY_SECONDS)


def reconnect() -> None:
    """Drop this thread's connection if it is broken, so that the next query opens another."""
    if connection.connection is not None and not connection.is_usable():
        connection.close()


class OneLineForOutages(logging.Filter):
    """An outage fails everything that is tried. The log gets a line now and then, and no tracebacks."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if error is None or not (cause := outage(error)):
            return True
        if time.monotonic() < self._quiet_until.get(cause, 0):
            return False
        self._quiet_until[cause] = time.monotonic() + _REPEAT_WARNING_SECONDS
        record.msg, record.args = "%s. Work goes on by itself when that is mended.", (in_detail(error),)
        record.exc_info = record.exc_text = None
        return True
