from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Evolve a tree, and keep the run in the history. Ctrl-C pauses it."
    work = "bt_studio.commands.evolve.evolve"
    shared_options = ("--game", "--opponent", "--maps", "--seed", "--threads", "--set", "--project")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--method", metavar="M", help="ebt, ebt-sc, ebt-dc or ebt-hc (the default)")
        parser.add_argument("--name", default="", help="the run's name in the history")
        parser.add_argument(
            "--out", metavar="TREE", help="write the best tree here, as JSON if it ends in .json"
        )
        super().add_arguments(parser)
