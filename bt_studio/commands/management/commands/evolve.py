from argparse import ArgumentParser

from bt_studio.commands.base import RUN_OPTIONS, ReportingCommand


class Command(ReportingCommand):
    help = "Evolve a tree, or tune one's parameters, and keep the run in the history. Ctrl-C pauses it."
    work = "bt_studio.commands.evolve.evolve"
    shared_options = ("--game", "--opponent", *RUN_OPTIONS)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--method",
            metavar="M",
            help="ebt-hc (the default), ebt-sc, ebt-dc or ebt; with --tree, cma (the default) or memetic",
        )
        parser.add_argument(
            "--tree", metavar="TREE", help="tune this tree's parameters, and keep its structure"
        )
        parser.add_argument(
            "--seed-tree",
            action="append",
            default=[],
            metavar="TREE",
            help="put this tree in the first generation; can be repeated",
        )
        super().add_arguments(parser)
