"""The bases of our commands."""

import sys
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError

from bt_studio.core.database import ensure_database
from bt_studio.core.outages import in_detail, outage
from simulation.errors import InputError


class Command(BaseCommand):
    """Reports bad input and outages in one line."""

    requires_system_checks = []  # They would import every page, on every start.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except (InputError, CommandError) as error:
            self._refuse(str(error))
        except Exception as error:
            if not outage(error):
                raise
            self._refuse(in_detail(error))

    def prepare(self) -> None:
        pass

    def _refuse(self, message: str) -> NoReturn:
        if self._called_from_command_line:  # type: ignore[attr-defined]
            sys.exit(f"bt-studio: {message}")  # Django would put the exception's name first.
        raise CommandError(message) from None


class DatabaseCommand(Command):
    """Works on an empty home too."""

    def prepare(self) -> None:
        ensure_database()
