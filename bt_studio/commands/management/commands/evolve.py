from argparse import ArgumentParser

from bt_studio.commands.base import RUN_OPTIONS, ReportingCommand


class Command(ReportingCommand):
    help = "Evolve a tree, or tune one's parameters, and keep the run in the history. Ctrl-C pauses it."
    work = "bt_studio.commands.evolve.evolve"
    shared_options = ("--game", "--map-range", *RUN_OPTIONS)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--method",
            metavar="M",
            help="studio (default), ebt-hc, ebt-sc, ebt-dc, ebt or gp; with --tree, cma or memetic",
        )
        parser.add_argument(
            "--opponent",
            metavar="NAME_OR_TREE",
            help="a bot or, in a duel, a tree or self, which is the default there; or a mix: a,b",
        )
        parser.add_argument(
            "--preset", metavar="NAME", help="start from one of the game's presets, such as paper"
        )
        parser.add_argument(
            "--test-map-range", metavar="A-B", help="keep these maps out of training, and test on them"
        )
        parser.add_argument(
            "--tree", metavar="TREE", help="tune this tree's parameters, and keep its structure"
        )
        parser.add_argument(
            "--seed-tree",
            action="append",
            default=[],
            metavar="TREE",
            help="start from this tree, keeping any branch under tag(name=locked); can be repeated",
        )
        parser.add_argument("--save", action="store_true", help="save a target's bots to the library")
        parser.add_argument("--arena", action="store_true", help="save a ladder, and play its round robin")
        super().add_arguments(parser)
