from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Find the subtrees that many of the given trees share."
    work = "bt_studio.commands.mine.mine"
    shared_options = ("--game", "--set")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "trees", nargs="+", metavar="TREE", help="tree files, folders of them, or names of built-in trees"
        )
        parser.add_argument(
            "--all", action="store_true", help="list every frequent subtree, not a few maximal ones"
        )
        super().add_arguments(parser)
