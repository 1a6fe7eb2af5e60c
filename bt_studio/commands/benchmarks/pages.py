"""Every list and form, in a usual project and in one ten times its size. `history` goes much further."""

from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.history_data import add_library, add_many_runs, evolved
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.services import create_project, local_user

_LISTS = ("bin", "trees", "maps", "recordings", "arena", "studies", "mimic", "play", "projects")
_OTHER_PAGES = ("runs/new", "trees/new", "mimic/new", "tune/new", "arena/new", "studies/new", "status")
URLS = (
    *(f"{api}/{name}/" for name in _LISTS for api in ("", "/api")),
    *(f"/{name}/" for name in _OTHER_PAGES),
)


def measure(bench: Workbench) -> Iterator[Figure]:
    """Once: the pages are the same for all games."""
    for runs in bench.sizes(100, 1_000, quick=10) if bench.is_first else ():
        project = create_project(f"{runs} runs", local_user())
        add_many_runs(evolved(project, bench.game, "studio", population=10, generations=5), runs)
        details = add_library(project, bench.game, runs // 5)
        for url in ("/", "/api/runs/", *URLS, *details):
            query = "" if url == "/api/projects/" else f"?project={project.pk}"
            yield bench.fetch(f"{runs:,} runs: {url}", url + query)
