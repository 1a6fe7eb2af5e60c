from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Re-simulate a recording, and fail at the first difference."
    work = "bt_studio.commands.verify.verify"
    shared_options = ("--maps", "--seed")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a recording in any format, plain or gzipped")
        parser.add_argument(
            "--game", metavar="G", help="only for a game in a file, or one that --program runs"
        )
        super().add_arguments(parser)
