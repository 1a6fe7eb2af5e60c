from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Play a round robin of trees and opponents, and rank them."
    work = "bt_studio.commands.arena.arena"
    shared_options = ("--game", "--maps", "--map-range", "--seed", "--threads", "--set", "--project")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "players",
            nargs="+",
            metavar="PLAYER",
            help="a tree file, a built-in tree or opponent, version:ID from the library, or program:COMMAND",
        )
        parser.add_argument("--seeds", metavar="N", help="seeds for each map (default: enough for 60 in all)")
        parser.add_argument("--name", default="", help="the arena's name in the studio")
        super().add_arguments(parser)
