from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Measure how alike two gameplays are. 1 means the same."
    work = "bt_studio.commands.similarity.similarity"
    shared_options = ("--side", "--maps", "--seed")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "context", metavar="CONTEXT", help="the source: a recording or a timeline CSV file"
        )
        parser.add_argument("evaluated", metavar="EVALUATED", help="the gameplay to compare with it")
        parser.add_argument("--evaluated-side", metavar="N", help="its player, if not the same as --side")
        super().add_arguments(parser)
