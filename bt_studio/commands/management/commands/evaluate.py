from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Score a tree over many games. No run has trained on them."
    work = "bt_studio.commands.evaluate.evaluate"
    shared_options = ("tree", "--game", "--opponent", "--maps", "--map-range", "--seed", "--threads", "--set")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", default="1000", metavar="N", help="games to play (default: 1000)")
        super().add_arguments(parser)
