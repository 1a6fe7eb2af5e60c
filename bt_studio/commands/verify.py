"""`bt-studio verify`."""

import time

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.gameplays import warm_up_for
from bt_studio.commands.wording import result_text
from simulation.errors import InputError
from simulation.files import read_text
from simulation.formats.recordings import read_recording
from simulation.games import game_class


def verify(options: chosen.Options) -> Report:
    text, maps = read_text(options["file"]), chosen.maps(options)
    seed = chosen.numbers(options).seed
    warm_up_for(text, options["file"])
    started = time.perf_counter()
    recording = read_recording(text, options["file"], maps, seed)
    seconds = time.perf_counter() - started
    game = game_class(recording.game)
    if options["game"] and game_class(options["game"]) is not game:
        raise InputError(f"is a recording of {game.name}, not of {options['game']}", source=options["file"])
    if game.stores_frames(recording):
        cause = "holds stored frames of a game that does not repeat, so it can be watched but not verified"
        raise InputError(cause, source=options["file"])
    return Report(
        {"game": recording.game, **recording.result.model_dump(exclude_none=True), "seconds": seconds},
        f"Verified: {game.title}, {result_text(recording.result)}.",
    )
