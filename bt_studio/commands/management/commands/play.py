from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Play one game with a tree, and keep its recording."
    work = "bt_studio.commands.play.play"
    shared_options = ("tree", "--game", "--opponent", "--maps", "--map-range", "--seed", "--set", "--project")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--out", metavar="RECORDING", help="write the recording here, gzipped if it ends in .gz"
        )
        super().add_arguments(parser)
