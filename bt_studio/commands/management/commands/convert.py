from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Print a tree in another form. It reads text, JSON and BehaviorTree.CPP XML."
    work = "bt_studio.commands.convert.convert"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help="a tree file; a project's main file, folder, zip or files; or, with --game, a built-in tree",
        )
        parser.add_argument("--main", metavar="NAME", help="the file to start from, if a project has several")
        parser.add_argument(
            "--to",
            required=True,
            metavar="FORM",
            help="text, json, btcpp, py_trees, runtime, dot, svg, a form of the game's own, "
            "or a zip: btcpp_project, csharp, cpp, gdscript",
        )
        parser.add_argument("--out", metavar="FILE", help="write it here, as a zip must be")
        parser.add_argument(
            "--game", metavar="G", help="check the tree for this game, and use its leaves and keys"
        )
        super().add_arguments(parser)
