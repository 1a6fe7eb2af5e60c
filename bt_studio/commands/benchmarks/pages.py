"""Every list and form and a run's pages, at a usual size and ten times that. `history` goes much further."""

from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.history_data import add_library, add_many_runs, evolved
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.services import create_project, local_user
from bt_studio.runs.models import Run

_LISTS = ("bin", "trees", "maps", "recordings", "arena", "studies", "mimic", "play", "projects")
_OTHER_PAGES = ("runs/new", "trees/new", "mimic/new", "tune/new", "arena/new", "studies/new", "status")
URLS = (
    *(f"{api}/{name}/" for name in _LISTS for api in ("", "/api")),
    *(f"/{name}/" for name in _OTHER_PAGES),
)


def measure(bench: Workbench) -> Iterator[Figure]:
    """Once: the pages are the same for all games."""
    for size in bench.sizes(100, 1_000, quick=10) if bench.is_first else ():
        project = create_project(f"{size} runs", local_user())
        small = evolved(project, bench.game, "studio", population=10, generations=5)
        add_many_runs(small, size)
        for url in ("/", "/api/runs/", *URLS, *add_library(project, bench.game, size // 5)):
            query = "" if url == "/api/projects/" else f"?project={project.pk}"
            yield bench.fetch(f"{size:,} runs: {url}", url + query)
        run = evolved(project, bench.game, "ebt-hc", population=size, generations=5)
        for url in run_urls(run, small):
            yield bench.fetch(f"{size:,} trees: {url}", url)


def run_urls(run: Run, other: Run) -> Iterator[str]:
    api, both = f"/api/runs/{run.pk}/", f"?runs={run.pk},{other.pk}"
    latest = f"{api}generations/{run.generations_done}/"
    yield from (f"/runs/{run.pk}/{rest}" for rest in ("", "again/", "watch/"))
    yield from (api, f"{api}generations/", f"{api}generations/?page_size=1000", f"{api}subtrees/")
    yield from (latest + rest for rest in ("", "individuals/", "individuals/7/", "individuals/7/ancestry/"))
    yield from (path + both for path in ("/compare/", "/api/comparison/overview/", "/api/comparison/scores/"))
