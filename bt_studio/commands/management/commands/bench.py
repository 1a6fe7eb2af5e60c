from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand
from bt_studio.commands.benchmarks import AREAS


class Command(ReportingCommand):
    help = "Time the studio on this computer. It leaves your history alone."
    work = "bt_studio.commands.bench.bench"
    shared_options = ("--maps",)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "names", nargs="*", metavar="NAME", help=f"some of {', '.join(AREAS)} (default: all)"
        )
        parser.add_argument("--game", metavar="G", help="the game to time (default: each)")
        parser.add_argument("--quick", action="store_true", help="use only the small inputs")
        parser.add_argument(
            "--people", metavar="DIR", help="a folder of games for each person, in one folder"
        )
        super().add_arguments(parser)
