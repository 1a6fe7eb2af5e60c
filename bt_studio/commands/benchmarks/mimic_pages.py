"""What the mimic page asks of the server, in a game that has a tree with parameters."""

from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, timed
from bt_studio.mimicry.tunable import tunable_trees
from bt_studio.recordings.storage import store_recording
from bt_studio.runs.models import Run
from bt_studio.runs.slices import run_in_terminal
from simulation.replay import record


def measure(bench: Workbench) -> Iterator[Figure]:
    game = bench.game
    tree = next(iter(tunable_trees(bench.project, game)), None)
    if tree is None:
        return
    source = store_recording(bench.project, record(game, bench.baseline, game.scenarios([1])), "source")
    asked = {
        "sources": [{"recording": source.pk}],
        "tree": tree,
        "opponent": None if game.has_winner else game.default_opponent,
        "settings": {"generations": 2},
    }
    case = f"{source.ticks:,} ticks"
    yield bench.fetch(f"{case}: form", f"/mimic/new/?recording={source.pk}")
    started: list[int] = []

    def start() -> None:
        started.append(bench.post("/api/mimic/", asked, content_type="application/json").json()["id"])

    yield timed(f"{case}: start", "API", start)
    Run.objects.filter(pk__in=started).update(in_terminal=True)  # No later worker should take them up.
    run = run_in_terminal(Run.objects.get(pk=started[0]), lambda _: None)
    yield bench.fetch(f"{case}: mimic page", run.get_absolute_url())
    yield bench.fetch(f"{case}: live report", f"/api/mimic/{run.pk}/bot/?generation=1")
    yield bench.fetch(f"{case}: timelines and matrix", f"/api/mimic/{run.pk}/comparison/")
    yield bench.fetch(f"{case}: landscape", f"/api/mimic/{run.pk}/landscape/")
