"""`bt-studio verify`."""

import time

from bt_studio.commands import chosen
from bt_studio.commands.base import Report
from bt_studio.commands.gameplays import warm_up_for
from bt_studio.commands.wording import result_text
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
    return Report(
        {"game": recording.game, **recording.result.model_dump(exclude_none=True), "seconds": seconds},
        f"Verified: {game_class(recording.game).title}, {result_text(recording.result)}.",
    )
