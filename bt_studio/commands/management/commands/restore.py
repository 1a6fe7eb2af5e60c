from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Fill an empty installation from a backup. Either may be on SQLite or on PostgreSQL."
    work = "bt_studio.commands.exports.restore"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="what `backup` wrote")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace all that is here, after backing it up to the home folder",
        )
        super().add_arguments(parser)
