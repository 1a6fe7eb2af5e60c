from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Show what each branch of a tree is worth, and how smaller trees score."
    work = "bt_studio.commands.insights.analyse"
    shared_options = ("--opponent", "--maps", "--map-range", "--threads", "--set")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tree", nargs="?", metavar="TREE", help="a tree file or a built-in tree")
        parser.add_argument("--game", metavar="G", help="the game, such as pacman")
        parser.add_argument("--run", metavar="N", help="a run, for its rules, individuals and best tree")
        parser.add_argument("--games", default="200", metavar="N", help="for each tree (default: 200)")
        parser.add_argument("--seconds", metavar="S", help="play fewer games, to end in about this time")
        parser.add_argument("--seed", metavar="N", help="of the games (default: the run's, or 0)")
        parser.add_argument("--pick", metavar="N", help="with --out: take the best tree of at most N nodes")
        parser.add_argument("--out", metavar="TREE", help="write that tree here, as JSON if it ends in .json")
        super().add_arguments(parser)
