from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Add an exported project or run to this installation. A damaged file imports nothing."
    work = "bt_studio.commands.exports.import_"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="what `export` or a page wrote")
        parser.add_argument(
            "--project", metavar="NAME", help="where a run goes (default: your first project)"
        )
        super().add_arguments(parser)
