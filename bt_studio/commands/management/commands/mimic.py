from argparse import ArgumentParser, BooleanOptionalAction

from bt_studio.commands.base import RUN_OPTIONS, ReportingCommand


class Command(ReportingCommand):
    help = "Tune or learn a tree that plays like a recorded player, in a run that Ctrl-C pauses."
    work = "bt_studio.commands.mimic.mimic"
    shared_options = RUN_OPTIONS

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="recordings, timeline CSVs, or one log")
        log = parser.add_argument_group("a log of observations and actions, with columns by name or number")
        log.add_argument("--action", metavar="COLUMN", help="the column to learn, which makes the file a log")
        log.add_argument("--episode", metavar="COLUMN", help="its id, or a clock that starts again with each")
        log.add_argument("--ignore", action="append", default=[], metavar="COLUMN", help="can be repeated")
        log.add_argument(
            "--rename", action="append", default=[], metavar="COLUMN=NAME", help="can be repeated"
        )
        parser.add_argument(
            "--hold-out",
            action="append",
            default=[],
            metavar="RECORDING",
            help="one to test the result on, which the search never sees; can be repeated",
        )
        parser.add_argument(
            "--learn-from-all",
            action="store_true",
            help="hold no whole game out (default: the last quarter of three or more)",
        )
        parser.add_argument(
            "--side", metavar="N", help="the player to mimic, 1 or 2 (default: the human one)"
        )
        parser.add_argument(
            "--objective",
            metavar="O",
            help="agreement with decisions, or likeness to timelines (default: agreement if possible)",
        )
        parser.add_argument(
            "--tree", metavar="TREE", help="the tree to tune (default: generalist), or to start learning from"
        )
        parser.add_argument(
            "--method",
            metavar="M",
            help="any search, such as cma or studio (default: observe if possible, else cma)",
        )
        parser.add_argument(
            "--ghost", metavar="NAME", help="save the result to the library as a ghost player"
        )
        parser.add_argument(
            "--tempo",
            action=BooleanOptionalAction,
            help="take on the player's delays (default: with --ghost)",
        )
        parser.add_argument("--game", metavar="G", help="the game that timelines are from")
        parser.add_argument(
            "--opponent",
            metavar="NAME_OR_TREE",
            help="play against this, and not the recorded opponent's actions; timelines need it",
        )
        super().add_arguments(parser)
