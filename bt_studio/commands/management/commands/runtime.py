from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Print the one file that ticks trees in another engine. It also lets the studio play that game."
    work = "bt_studio.commands.convert.runtime"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", metavar="LANGUAGE", help="csharp, cpp or gdscript")
        super().add_arguments(parser)
