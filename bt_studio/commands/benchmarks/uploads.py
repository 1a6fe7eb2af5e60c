"""Uploading recordings, maps and trees: one and many, short and long. `exports` has archives."""

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle, islice

from django.core.files.uploadedfile import SimpleUploadedFile

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.editing import rules
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.projects.services import local_user
from bt_studio.recordings.files import Given, store_upload
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.games import load_game
from simulation.schema import Json
from simulation.trees import to_text

_numbers = count()
"""Names must differ, and a map under a new name is in no cache."""


def measure(bench: Workbench) -> Iterator[Figure]:
    short, long = (bench.longest_recording(share) for share in (0.1, 1))
    for document, files in bench.sizes((short, 1), (short, 5), (short, 50), (long, 1), (long, 10)):
        case, data = f"{files} × a recording of {document.result.ticks:,} ticks", document.to_bytes()
        yield timed(case, "library", partial(_store_recordings, bench, data, files))
        yield timed(case, "API", partial(_upload_recordings, bench, data, files))
    for files in bench.sizes(1, 8, 80) if bench.game.takes_maps else ():
        try:
            yield timed(f"{files} × a map", "library", partial(_load_maps, bench, files))
        except InputError:  # More than this game takes.
            break
        yield timed(f"{files} × a map", "API", partial(_upload_maps, bench, files))
    for size in bench.sizes(100, 1_000):
        tree = rules(bench.game, size)
        yield timed(f"a tree of {tree.size:,} nodes", "API", partial(_upload_tree, bench, to_text(tree)))


def _store_recordings(bench: Workbench, data: bytes, files: int) -> None:
    for _ in range(files):
        store_upload(
            bench.project, SimpleUploadedFile("game.json", data), Given((), 0, "", None), local_user()
        )


def _upload_recordings(bench: Workbench, data: bytes, files: int) -> None:
    _upload(bench, "recordings", {"files": [SimpleUploadedFile("game.json", data) for _ in range(files)]})


def _maps(bench: Workbench, files: int) -> list[MapFile]:
    originals = islice(cycle(bench.game.maps), files)
    return [MapFile(name=f"{next(_numbers)} {each.name}", text=each.text) for each in originals]


def _load_maps(bench: Workbench, files: int) -> None:
    load_game(bench.game.name, maps=_maps(bench, files))


def _upload_maps(bench: Workbench, files: int) -> None:
    uploads = [SimpleUploadedFile(each.name, each.text.encode()) for each in _maps(bench, files)]
    _upload(bench, "maps", {"game": bench.game.name, "name": f"set {next(_numbers)}", "files": uploads})


def _upload_tree(bench: Workbench, text: str) -> None:
    file = SimpleUploadedFile(f"tree {next(_numbers)}.bt", text.encode())
    _upload(bench, "trees/import", {"game": bench.game.name, "file": file})


def _upload(bench: Workbench, path: str, form: Json) -> None:
    bench.post(f"/api/{path}/", form | {"project": bench.project.pk})
