from argparse import ArgumentParser

from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Write a small working game into a new folder, to make your own of."
    work = "bt_studio.commands.authoring.new_game"
    shared_options = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="of the game and its folder, such as bank_job")
        super().add_arguments(parser)
