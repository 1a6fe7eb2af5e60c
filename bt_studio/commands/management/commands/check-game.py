from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Check that a game keeps the studio's contract. That includes following from its seed."
    work = "bt_studio.commands.authoring.check_game"
    shared_options = ("--maps", "--set")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="NAME", help="an installed game, or FILE.py or FILE.py:CLASS")
        super().add_arguments(parser)
