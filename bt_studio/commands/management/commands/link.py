from typing import Any

from django.core.management.base import CommandParser

from bt_studio.core.command import DatabaseCommand
from bt_studio.projects.links import sign_in_link
from bt_studio.projects.services import active_user


class Command(DatabaseCommand):
    help = "Print a new sign-in link. It works once, within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", help="whom it signs in (default: the first user)")

    def handle(self, *args: Any, user: str | None, **options: Any) -> str:
        return sign_in_link(active_user(user))
