"""The bases of our commands."""

import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from bt_studio.database import ensure_database
from simulation.errors import InputError


class Command(BaseCommand):
    """Reports bad input in one line."""

    requires_system_checks = []  # They would import every page, on every start.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (InputError, CommandError) as error:
            if self._called_from_command_line:  # type: ignore[attr-defined]
                sys.exit(f"bt-studio: {error}")  # Django would put the exception's name first.
            raise CommandError(str(error)) from None


class DatabaseCommand(Command):
    """Works on an empty home too."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        ensure_database()
        return super().execute(*args, **options)
