from bt_studio.commands.base import ReportingCommand


class Command(ReportingCommand):
    help = "Evolve a counter-bot to a duel's tree, by default on 10,000 games, and say how often it wins."
    work = "bt_studio.commands.weakness.weakness"
    shared_options = (
        "tree",
        "--game",
        "--maps",
        "--seed",
        "--threads",
        "--set",
        "--project",
        "--name",
        "--out",
    )
