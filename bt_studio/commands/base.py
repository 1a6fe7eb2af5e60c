"""What the commands that play games have in common.

`bt-studio --help` imports every command, so a command only declares its options. Its work is a function in
a module of its own, which imports the library.
"""

import json
import re
from argparse import ArgumentParser
from typing import Any, ClassVar, NamedTuple, NoReturn

from django.core.management.base import CommandParser
from django.utils.module_loading import import_string

from bt_studio.core.command import Command
from simulation.gym.policy import any_environment

_SHARED_OPTIONS: dict[str, dict[str, Any]] = {
    "tree": {"metavar": "TREE", "help": "a tree file, or the name of a built-in tree"},
    "--game": {
        "required": True,
        "metavar": "G",
        "help": "the game, such as pacman, gym:CartPole-v1 or my_game.py",
    },
    "--opponent": {
        "metavar": "NAME_OR_TREE",
        "help": "a bot or, in a duel, a tree (default: the game's own)",
    },
    "--maps": {"metavar": "FILE_OR_FOLDER", "help": "maps of your own, or a built-in map's name"},
    "--map-range": {
        "metavar": "A-B",
        "help": "use only the maps at these positions, such as 1-50 or 3,7,10-12",
    },
    "--seed": {"default": "0", "metavar": "N", "help": "the same seed gives the same result (default: 0)"},
    "--threads": {"metavar": "N", "help": "threads to play on (default: one a core)"},
    "--set": {"action": "append", "default": [], "metavar": "KEY=VALUE", "help": "change a setting"},
    "--project": {"metavar": "NAME", "help": "the project that keeps the result (default: your first)"},
    "--name": {"default": "", "help": "the run's name in the history"},
    "--out": {"metavar": "TREE", "help": "write the best tree here, as JSON if it ends in .json"},
    "--fix": {"action": "append", "default": [], "metavar": "NAME=VALUE", "help": "hold a parameter still"},
    "--narrow": {
        "action": "append",
        "default": [],
        "metavar": "NAME=LOW..HIGH",
        "help": "tune a parameter within this range, or among some choices: NAME=A,B",
    },
    "--side": {"default": "1", "metavar": "N", "help": "which player of a recording, 1 (the default) or 2"},
}
RUN_OPTIONS = ("--fix", "--narrow", "--maps", "--seed", "--threads", "--set", "--project", "--name", "--out")


class Report(NamedTuple):
    """A command's result, for programs and for people."""

    data: dict[str, Any]
    text: str


class ReportingCommand(Command):
    work: ClassVar[str]
    """The dotted path of a function from the options to a Report."""
    shared_options: ClassVar[tuple[str, ...]]

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def refuse_in_one_line(message: str) -> NoReturn:
            stray = re.match(r"unrecognized arguments: --([\w-]+)(?:[= ]([^-\s]\S*))?", message)
            if stray and "--set" in self.shared_options and f"--{stray[1]}" not in _SHARED_OPTIONS:
                message += f"; a setting is given as --set {stray[1].replace('-', '_')}={stray[2] or 'VALUE'}"
            parser.exit(2, f"{parser.prog}: {message}\n")

        parser.error = refuse_in_one_line  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in self.shared_options:
            parser.add_argument(name, **_SHARED_OPTIONS[name])
        if any(each.dest == "game" for each in parser._actions):
            parser.add_argument("--program", metavar="COMMAND", help="play the game by running this")
        parser.add_argument("--json", action="store_true", help="print the result as one JSON object")

    def handle(self, *args: Any, **options: Any) -> str:
        if options.get("game"):
            options["game"] = import_string("simulation.games.plugins.named_or_added")(options["game"])
        if options.get("program") is not None:
            import_string("bt_studio.commands.games.use_program")(options)
        with any_environment():
            report: Report = import_string(self.work)(options)
        return json.dumps(report.data) if options["json"] else report.text
