"""`bt-studio games`, and the option `--program`."""

from importlib.util import find_spec

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from simulation.errors import InputError
from simulation.games import broken_games, built_in_games, game_class, game_names
from simulation.gym.policy import CLASSICS, PREFIX
from simulation.programs.named import name_program

_GYMNASIUM = {f"{PREFIX}ID": f"A Gymnasium environment, such as {PREFIX}{CLASSICS[0]}"}


def use_program(options: chosen.Options) -> None:
    name = (options["game"] or "").strip().casefold()
    if not name or name in built_in_games():
        raise InputError("needs --game, with a name of your own for the game", field="--program")
    name_program(name, options["program"])


def games(options: chosen.Options) -> Report:
    titles, broken = {name: game_class(name).title for name in game_names()}, broken_games()
    listed = titles | broken | (_GYMNASIUM if find_spec("gymnasium") else {})
    width = max(map(len, listed))
    lines = [f"{name:<{width}}  {words}" for name, words in listed.items()]
    return Report({"games": titles, "broken": broken}, "\n".join(lines))
