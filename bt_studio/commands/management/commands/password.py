from typing import Any

from django.core.management.base import CommandParser

from bt_studio.core.command import DatabaseCommand
from bt_studio.projects.links import password_link
from bt_studio.projects.services import active_user


class Command(DatabaseCommand):
    help = "Print a link that lets someone choose a new password. It works once, within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", help="whose password it sets (default: the first user)")

    def handle(self, *args: Any, user: str | None, **options: Any) -> str:
        return password_link(active_user(user))
