from typing import Any

from django.core.management.base import CommandParser

from bt_studio.core.command import DatabaseCommand
from bt_studio.projects.members import disable
from bt_studio.projects.services import local_user


class Command(DatabaseCommand):
    help = "Shut someone out of the studio. What they made stays."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("user", help="their user name")
        parser.add_argument("--undo", action="store_true", help="let them sign in again")

    def handle(self, *args: Any, user: str, undo: bool, **options: Any) -> str:
        account = local_user(user)
        if not undo:
            disable(account)
            return f"{account} is shut out, and their password, tokens and invitations are revoked."
        account.is_active = True
        account.save(update_fields=["is_active"])
        return f"{account} is let in again. They need a new password: bt-studio password --user {account}"
