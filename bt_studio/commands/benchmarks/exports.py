"""Archives, backups and CSV, for a project of copies of one run."""

import io
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, once
from bt_studio.exports.archives import Archive, export_archive
from bt_studio.projects.models import Project
from bt_studio.projects.services import create_project, local_user
from bt_studio.runs.services import start_run
from bt_studio.runs.slices import run_in_terminal
from evolution.spec import RunSpec

_RUN = {"population": 100, "generations": 20, "games": 1}


def measure(bench: Workbench) -> Iterator[Figure]:
    spec = RunSpec.build(game=bench.game.name, method="ebt-hc", settings=_RUN, maps=bench.game.maps)
    run, one = run_in_terminal(start_run(bench.project, spec, in_terminal=True), lambda _: None), io.BytesIO()
    export_archive(run, one)
    yield Figure("a run of 20 generations of 100: archive", "library", one.tell() / 1e3, "kB")
    yield bench.fetch("that run: export", f"/api/archives/runs/{run.pk}/")
    yield bench.fetch("that run: generations as CSV", f"/api/runs/{run.pk}/generations/?format=csv")
    for count in bench.sizes(5, 50, quick=2):
        project = create_project(f"{count} runs of {bench.game.name}", local_user())
        for _ in range(count):
            Archive(one).import_for(local_user(), project)
        with TemporaryDirectory() as folder:
            yield from _project(bench, project, f"{count} such runs", Path(folder))


def _project(bench: Workbench, project: Project, case: str, folder: Path) -> Iterator[Figure]:
    path = folder / "archive"
    yield from bench.command(f"{case}: export", "export", "--project", project.name, "--out", path)
    yield from bench.command(f"{case}: import", "import", path)
    with path.open("rb") as file, (folder / "again").open("wb") as again:
        yield from _cost(f"{case}: export", partial(export_archive, project, again))
        yield from _cost(f"{case}: import", partial(Archive(file).import_for, local_user()))
    with path.open("rb") as file:
        yield once(f"{case}: import", "API", partial(bench.post, "/api/archives/", {"file": file}))
    yield bench.fetch(f"{case}: the list as CSV", f"/api/runs/?project={project.pk}&format=csv")
    yield from bench.command(f"{case}, five times, and all before: backup", "backup", folder)


def _cost(case: str, work: Callable[[], object]) -> Iterator[Figure]:
    """Tracing memory slows the work, so it is done twice."""
    yield once(case, "library", work)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Figure(f"{case}: peak memory", "library", peak / 1e6, "MB")
