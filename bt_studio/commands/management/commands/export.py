from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Write a project or a run as one file. Any installation can import it, and it holds no accounts."
    work = "bt_studio.commands.exports.export"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--project", metavar="NAME", help="the project to export (default: your first)")
        what.add_argument("--run", type=int, metavar="ID", help="export this run alone")
        parser.add_argument("--out", metavar="FILE", help="where to write it (default: NAME.btstudio)")
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
        super().add_arguments(parser)
