"""`bt-studio games`."""

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.games import broken_games, game_class, game_names


def games(options: chosen.Options) -> Report:
    titles, broken = {name: game_class(name).title for name in game_names()}, broken_games()
    width = max(map(len, titles | broken))
    lines = [f"{name:<{width}}  {words}" for name, words in (titles | broken).items()]
    return Report({"games": titles, "broken": broken}, "\n".join(lines))
