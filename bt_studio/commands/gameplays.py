"""Reading the files of `mimic` and `similarity`."""

from bt_studio.commands import chosen
from bt_studio.commands.terminal import warm_up
from evolution.similarity.timeline_csv import NamedTimeline, is_timeline, read_timeline
from simulation.errors import known_name
from simulation.files import read_text
from simulation.formats.recordings import read_recording
from simulation.games import built_in_games, game_class
from simulation.recording import Recording


def read_gameplay(path: str, options: chosen.Options) -> Recording | NamedTimeline:
    text = read_text(path)
    if is_timeline(text):
        return read_timeline(text, path, game_class(options["game"]).features if options.get("game") else ())
    for game in built_in_games():
        warm_up(game)
    return read_recording(text, path, chosen.maps(options), chosen.numbers(options).seed)


def side(given: str) -> int:
    return int(known_name("player", given, ("1", "2"), field="side"))
