from argparse import SUPPRESS
from typing import Any

from django.core.management.base import CommandParser

from bt_studio.command import DatabaseCommand
from bt_studio.serving.lifeline import serve_parent


class Command(DatabaseCommand):
    help = "Start a worker, which advances queued runs. 'serve' starts one of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        from bt_studio.runs.worker import work

        if supervised:
            serve_parent()
        else:
            self.stdout.write("The worker is waiting for runs. Ctrl-C stops it.")
        work()
