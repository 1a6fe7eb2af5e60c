from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Print a smaller tree that plays move for move alike."
    work = "bt_studio.commands.insights.simplify_tree"
    shared_options = ("tree", "--game", "--set")

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--out", metavar="TREE", help="write it here, as JSON if it ends in .json")
