import os
from argparse import SUPPRESS
from typing import Any

from django.core.management.base import CommandParser

from bt_studio.command import DatabaseCommand

_NICENESS = 10


class Command(DatabaseCommand):
    help = "Start a worker, which advances queued runs. 'serve' starts one of its own."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        from bt_studio.runs.worker import exit_when_input_ends, work

        if supervised:
            os.nice(_NICENESS)  # Runs use every core, and pages and live games must still answer at once.
            exit_when_input_ends()
        else:
            self.stdout.write("The worker is waiting for runs. Ctrl-C stops it.")
        work()
