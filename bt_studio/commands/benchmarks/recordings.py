"""Recording, verifying and replaying a long game, and a tenth of it."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from bt_studio.asgi import application
from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.projects.models import ApiToken
from bt_studio.projects.services import local_user
from bt_studio.recordings.storage import store_recording
from simulation.formats.recordings import read_recording
from simulation.recorder import CHUNK_TICKS
from simulation.replay import Replay
from simulation.schema import Json

_PATIENCE_SECONDS = 120


def measure(bench: Workbench) -> Iterator[Figure]:
    for share in bench.sizes(0.1, 1):
        yield from _one_game(bench, share)
    yield from bench.command("play a game", "play", bench.game.baseline, *bench.game_options)


def _one_game(bench: Workbench, share: float) -> Iterator[Figure]:
    document = bench.longest_recording(share)
    data, ticks = document.to_bytes(), document.result.ticks
    case, replay = f"{ticks:,} ticks", Replay(document)
    yield timed(f"{case}: record", "library", partial(bench.longest_recording, share))
    yield timed(f"{case}: verify", "library", lambda: read_recording(data.decode()))
    yield from bench.command(f"{case}: verify", "verify", bench.file("recording.json", data))
    yield timed(f"{case}: open and first frames", "library", lambda: Replay(document).frames(0, CHUNK_TICKS))
    yield timed(f"{case}: seek to the end", "library", lambda: replay.frames(ticks, ticks + 1))

    stored = store_recording(bench.project, document, case)
    watch = partial(_watch, stored.pk, ApiToken.issue(local_user()))
    yield timed(f"{case}: open and first frames", "API", partial(watch, {"type": "chunk", "chunk": 0}))
    yield timed(f"{case}: open and the whole story", "API", partial(watch, {"type": "story"}))
    yield bench.fetch(f"{case}: download", f"/api/recordings/{stored.pk}/download/")
    yield bench.fetch(f"{case}: replay page", stored.get_absolute_url())


@async_to_sync
async def _watch(pk: int, token: str, request: Json) -> None:
    """Opens a recording's socket, and waits for the answer to one request."""
    headers = [(b"host", b"localhost"), (b"authorization", f"Bearer {token}".encode())]
    scope = {"type": "websocket", "path": f"/ws/recordings/{pk}/", "query_string": b"", "headers": headers}
    socket: Any = ApplicationCommunicator(application, scope)  # type: ignore[no-untyped-call]
    await socket.send_input({"type": "websocket.connect"})
    await socket.send_input({"type": "websocket.receive", "text": json.dumps(request)})
    for kind in (None, "replay", request["type"]):  # The first message only accepts the socket.
        message = await socket.receive_output(_PATIENCE_SECONDS)
        if json.loads(message.get("text", "{}")).get("type") != kind:
            raise RuntimeError(f"the replay's socket answered {message}")
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(_PATIENCE_SECONDS)
