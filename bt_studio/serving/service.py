"""What `serve` and `worker` have in common."""

import logging
from argparse import ArgumentParser

from django.conf import settings

from bt_studio.command import DatabaseCommand
from bt_studio.database import keep_connections
from simulation.errors import InputError

_MOST = 1_024


class ServiceCommand(DatabaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--threads", type=int, metavar="N", help="a worker's threads (one a core)")

    def prepare(self) -> None:
        logging.getLogger("bt_studio").setLevel(settings.SERVICE_LOG_LEVEL)
        keep_connections()
        super().prepare()


def check_count(option: str, count: int | None, least: int = 1) -> None:
    if count is not None and not least <= count <= _MOST:
        raise InputError(f"should be between {least} and {_MOST:,}", field=option)
