"""Recording, verifying and replaying a short game and a long one."""

from collections.abc import Iterator

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.recordings.storage import store_recording
from simulation.evaluation import Evaluator
from simulation.replay import CHUNK_TICKS, Replay, read_recording, record

_SEED = 1


def measure(bench: Workbench) -> Iterator[Figure]:
    def ticks(opponent: str) -> int:
        return Evaluator(bench.game).evaluate(bench.baseline, bench.game.scenarios([_SEED], opponent)).ticks

    by_length = sorted(bench.game.opponents, key=ticks)
    for opponent in bench.sizes(by_length[0], by_length[-1]):
        yield from _one_game(bench, opponent)


def _one_game(bench: Workbench, opponent: str) -> Iterator[Figure]:
    game, scenarios = bench.game, bench.game.scenarios([_SEED], opponent)
    document = record(game, bench.baseline, scenarios)
    data, ticks = document.to_bytes(), document.result.ticks
    case, replay = f"{ticks:,} ticks", Replay(document)
    yield timed(f"{case}: record", "library", lambda: record(game, bench.baseline, scenarios))
    yield timed(f"{case}: verify", "library", lambda: read_recording(data.decode()))
    yield timed(f"{case}: open and first frames", "library", lambda: Replay(document).frames(0, CHUNK_TICKS))
    yield timed(f"{case}: seek to the end", "library", lambda: replay.frames(ticks, ticks + 1))

    path = settings.HOME / "recording.json"
    choices = "--opponent", opponent, "--seed", _SEED, "--out", path
    yield from bench.command(f"{case}: play", "play", game.baseline, *bench.game_options, *choices)
    yield from bench.command(f"{case}: verify", "verify", path)

    def upload() -> None:
        files = [SimpleUploadedFile(path.name, data)]
        bench.post("/api/recordings/", {"project": bench.project.pk, "files": files})

    yield timed(f"{case}: upload", "API", upload)
    stored = store_recording(bench.project, document, case)
    yield bench.fetch(f"{case}: download", f"/api/recordings/{stored.pk}/download/")
    yield bench.fetch(f"{case}: replay page", stored.get_absolute_url())
