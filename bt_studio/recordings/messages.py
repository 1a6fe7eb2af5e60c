"""What passes over a replay's socket."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from simulation.errors import InputError
from simulation.replay import CHUNK_TICKS, Replay
from simulation.schema import Json, Schema
from simulation.trees import to_json
from simulation.trees.kernel import STATUS_NAMES

_LONGEST_REQUEST = 200


class ChunkRequest(Schema):
    type: Literal["chunk"]
    chunk: Annotated[StrictInt, Field(ge=0)]


def opening(replay: Replay) -> Json:
    """All about a replay but its frames."""
    game = replay.game
    return {
        "type": "replay",
        "game": game.name,
        "result": replay.recording.result.model_dump(),
        "ticks_per_second": game.ticks_per_second,
        "chunk_ticks": CHUNK_TICKS,
        "scene": game.scene(),
        "events": [event._asdict() for event in replay.events],
        "trees": [{"player": player, "tree": to_json(tree)} for player, tree in replay.trees.items()],
        "vocabulary": game.vocabulary.describe(),
        "statuses": STATUS_NAMES,
    }


def answer(replay: Replay, request: str | None) -> Json:
    """The chunk that `request` asks for: its frames, and what each tree did on seeing them."""
    if request is None or len(request) > _LONGEST_REQUEST:
        raise InputError(f"a message should be JSON text of at most {_LONGEST_REQUEST} characters")
    chunk = ChunkRequest.checked_json(request).chunk
    start, stop = chunk * CHUNK_TICKS, (chunk + 1) * CHUNK_TICKS
    if start > replay.ticks:
        raise InputError(f"the last is {replay.ticks // CHUNK_TICKS}", field="chunk")
    return {
        "type": "chunk",
        "chunk": chunk,
        "frames": replay.frames(start, stop),
        "visits": {player: replay.visits(player, start, stop) for player in replay.trees},
    }
