from typing import Any

from django.core.management.base import CommandParser

from bt_studio.core.command import DatabaseCommand
from bt_studio.projects.models import ApiToken
from bt_studio.projects.services import active_user


class Command(DatabaseCommand):
    help = "Print a new API token. Send it as 'Authorization: Bearer TOKEN'; it cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--user", help="whose token it is (default: the first user)")

    def handle(self, *args: Any, user: str | None, **options: Any) -> str:
        return ApiToken.issue(active_user(user))
