"""What `serve` and `worker` have in common."""

import logging
import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings

from bt_studio.core.command import DatabaseCommand
from bt_studio.core.database import database_name, keep_connections
from simulation.errors import InputError

_MOST = 1_024
logger = logging.getLogger(__name__)


class ServiceCommand(DatabaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--threads", type=int, metavar="N", help="a worker's threads (one a core)")

    def prepare(self) -> None:
        logging.getLogger("bt_studio").setLevel(settings.SERVICE_LOG_LEVEL)
        logger.info("Starting on %s.", database_name())
        _check_kernel_cache()
        keep_connections()
        super().prepare()


def _check_kernel_cache() -> None:
    """Numba's own error names neither the folder nor the variable."""
    if folder := os.environ.get("NUMBA_CACHE_DIR"):
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise InputError(f"cannot write to {folder}: {error.strerror}", field="NUMBA_CACHE_DIR") from None


def check_count(option: str, count: int | None, least: int = 1) -> None:
    if count is not None and not least <= count <= _MOST:
        raise InputError(f"should be between {least} and {_MOST:,}", field=option)
