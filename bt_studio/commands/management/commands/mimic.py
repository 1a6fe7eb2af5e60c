from argparse import ArgumentParser

from bt_studio.commands.base import RUN_OPTIONS, ReportingCommand


class Command(ReportingCommand):
    help = "Tune a tree to play like a recorded player, and keep the run in the history. Ctrl-C pauses it."
    work = "bt_studio.commands.mimic.mimic"
    shared_options = (*RUN_OPTIONS, "--side")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="RECORDING", help="recordings, or timeline CSV files")
        parser.add_argument(
            "--hold-out",
            action="append",
            default=[],
            metavar="RECORDING",
            help="one to test the result on, which the search never sees; can be repeated",
        )
        parser.add_argument("--tree", metavar="TREE", help="the tree to tune (default: generalist)")
        parser.add_argument("--method", metavar="M", help="cma (the default) or memetic")
        parser.add_argument("--game", metavar="G", help="the game that timelines are from")
        parser.add_argument(
            "--opponent",
            metavar="NAME_OR_TREE",
            help="play against this, and not the recorded opponent's actions; timelines need it",
        )
        super().add_arguments(parser)
