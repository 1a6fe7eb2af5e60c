from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = (
        "Repeat a paper's experiment, or run a grid of your own. "
        "After an interruption, the same command carries on from where it was."
    )
    work = "bt_studio.commands.study.study"
    shared_options = ("--opponent", "--maps", "--seed", "--threads", "--set", "--project")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "preset",
            metavar="PRESET",
            help="hybrid-constraints, mimicry or stop-rules, which are quick unless you --set size=paper; "
            "grid, for your own; or a study's number, to see its results so far",
        )
        super().add_arguments(parser)
        parser.add_argument("--name", default="", help="the study's name")
        grid = parser.add_argument_group("for a grid")
        grid.add_argument("--game", default="", metavar="G", help="the game, such as pacman")
        grid.add_argument("--method", action="append", default=[], metavar="M,M", help="methods to compare")
        grid.add_argument(
            "--vary", action="append", default=[], metavar="KEY=A,B", help="values of a setting to compare"
        )
        grid.add_argument("--map-range", metavar="A-B", help="train on the maps at these positions")
        grid.add_argument("--test-map-range", metavar="A-B", help="keep these maps for the final test")
