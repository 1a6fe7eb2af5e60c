"""Reading the files of `mimic` and `similarity`."""

from bt_studio.commands import chosen
from bt_studio.commands.terminal import warm_up
from evolution.similarity.timeline_csv import NamedTimeline, is_timeline, read_timeline
from simulation.errors import known_name, reading
from simulation.files import read_text
from simulation.formats.recordings import possible_games, read_recording
from simulation.games import game_class
from simulation.recording import Recording


def read_gameplay(path: str, options: chosen.Options) -> Recording | NamedTimeline:
    text = read_text(path)
    if is_timeline(text):
        return read_timeline(text, path, game_class(options["game"]).features if options.get("game") else ())
    warm_up_for(text, path)
    return read_recording(text, path, chosen.maps(options), chosen.numbers(options).seed)


def warm_up_for(text: str, path: str) -> None:
    """Get ready the games that reading this recording may take."""
    with reading(path):
        games = possible_games(text)
    for game in games:
        warm_up(game)


def side(given: str) -> int:
    return int(known_name("player", given, ("1", "2"), field="side"))
