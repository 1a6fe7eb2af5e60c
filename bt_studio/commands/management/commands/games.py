from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "List the installed games, and say why any cannot be loaded."
    work = "bt_studio.commands.games.games"
    shared_options = ()
