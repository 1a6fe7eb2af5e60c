"""Reading and writing recordings in our format and in the games' own."""

from collections.abc import Sequence

from simulation.errors import InputError, reading
from simulation.files import MapFile
from simulation.games import built_in_games, game_class, game_names
from simulation.recording import Recording
from simulation.replay import Replay


def read_recording(text: str, source: str = "", maps: Sequence[MapFile] = (), seed: int = 0) -> Recording:
    """Read and verify a recording in any format. `maps` and `seed` are for files without their own."""
    with reading(source):
        recording = parse_recording(text, maps, seed)
        return Replay(recording).recording if _is_json(text) else recording


def parse_recording(text: str, maps: Sequence[MapFile], seed: int) -> Recording:
    """`read_recording` for a caller that goes on to make a Replay. Until then, ours is not verified."""
    if _is_json(text):
        return Recording.checked_json(text)
    for game in game_names():
        if recording := import_recording(game, text, maps, seed):
            return recording
    if not text.strip():
        raise InputError("the file is empty")
    raise InputError(
        "this is not a recording in any known format; "
        "for a table of observations and actions, use Learn from a log, or mimic with --action"
    )


def possible_games(text: str) -> list[str]:
    """Our format names its game. Any other may be that of any built-in one."""
    return [game_class(Recording.checked_json(text).game).name] if _is_json(text) else built_in_games()


def import_recording(game: str, text: str, maps: Sequence[MapFile], seed: int) -> Recording | None:
    """None unless the text is in one of that game's own formats."""
    kind = game_class(game)
    return next(filter(None, (each.read(kind, text, maps, seed) for each in kind.recording_formats)), None)


def export_actions(recording: Recording) -> str | None:
    """As a CSV of actions that `read_recording` takes, if its game has that format."""
    game = game_class(recording.game)
    return next((each.write(game, recording) for each in game.recording_formats if each.write), None)


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")
