from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Find the best bot for each mix of two features, and choose a roster of them. Ctrl-C pauses it."
    work = "bt_studio.commands.roster.roster"
    shared_options = ("--maps", "--map-range", "--seed", "--threads", "--set", "--project", "--name")

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--game", metavar="G", help="the game, such as rts or my_game.py")
        source.add_argument("--run", metavar="N", help="choose from the map of this earlier run")
        parser.add_argument(
            "--feature",
            action="append",
            default=[],
            metavar="NAME[=LOW..HIGH]",
            help="one of the game's features, or a formula; give it twice (default: the game's first two)",
        )
        parser.add_argument("--list-features", action="store_true", help="list the game's features, and stop")
        parser.add_argument(
            "--opponent", metavar="NAME_OR_TREE", help="a bot or, in a duel, a tree; or a mix: a,b"
        )
        parser.add_argument(
            "--seed-tree",
            action="append",
            default=[],
            metavar="TREE",
            help="start from this tree too; can be repeated",
        )
        parser.add_argument("--size", metavar="N", help="bots in the roster, 1 to 16 (default: 6)")
        parser.add_argument(
            "--strength",
            metavar="S",
            help="for every bot: a share of wins such as 0.5, a score, or 'same' for the highest shared",
        )
        parser.add_argument("--save", action="store_true", help="put the roster in the library")
        parser.add_argument("--arena", action="store_true", help="have the roster play a round robin")
        parser.add_argument("--out", metavar="FOLDER", help="write each bot's tree here")
        super().add_arguments(parser)
