from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Write the whole installation, with its accounts, as one file. The studio can keep running."
    work = "bt_studio.commands.exports.backup"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", metavar="FILE", help="or a folder, for a dated file (default: .)"
        )
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
        super().add_arguments(parser)
