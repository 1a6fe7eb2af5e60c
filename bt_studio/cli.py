"""The `bt-studio` program."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import ManagementUtility, get_commands, load_command_class

from bt_studio.core.garbage import postpone_collecting

_INTERRUPTED = 130


class _Utility(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        apps = sorted(get_commands().items())
        ours = {name: app for name, app in apps if app.startswith("bt_studio.")}
        lines = [
            "BT Studio evolves readable behaviour trees for games. Start with: bt-studio serve",
            "",
            "Commands:",
            *(f"  {name:<10}  {_summary(app, name)}" for name, app in ours.items()),
            "",
            "'bt-studio COMMAND --help' explains one. 'bt-studio help --commands' lists Django's too.",
        ]
        return "\n".join(lines)


def _summary(app: str, name: str) -> str:
    return load_command_class(app, name).help.partition(". ")[0].rstrip(".")


def main() -> None:
    postpone_collecting()
    os.environ["DJANGO_SETTINGS_MODULE"] = "bt_studio.settings"
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # A tree that is piped to a file must be read back alike.
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("bt-studio"))
        return
    try:
        import bt_studio.settings  # noqa: F401  (Django would put off reporting an unusable home.)

        _Utility(["bt-studio", *sys.argv[1:]]).execute()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
