"""What the mimic page asks of the server, in a game that has a tree with parameters."""

from collections.abc import Iterator

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.workbench import Workbench, once, timed
from bt_studio.recordings.storage import store_recording


def measure(bench: Workbench) -> Iterator[Figure]:
    for share in bench.sizes(0.1, 1) if bench.tunable_tree else ():
        yield from _one_source(bench, share)


def _one_source(bench: Workbench, share: float) -> Iterator[Figure]:
    game = bench.game
    source = store_recording(bench.project, bench.longest_recording(share), "source")
    asked = {
        "sources": [{"recording": source.pk}],
        "opponent": None if game.is_duel else game.default_opponent,
    }
    case = f"{source.ticks:,} ticks"
    yield bench.fetch(f"{case}: form", f"/mimic/new/?recording={source.pk}")
    run = bench.tuned(asked)
    yield timed(f"{case}: start", "API", lambda: bench.start_tuning(asked))
    yield bench.fetch(f"{case}: mimic page", run.get_absolute_url())
    yield bench.fetch(f"{case}: live report", f"/api/mimic/{run.pk}/bot/?generation=1")
    yield bench.fetch(f"{case}: timelines and matrix", f"/api/mimic/{run.pk}/comparison/")
    yield once(f"{case}: landscape", "API", lambda: bench.get(f"/api/mimic/{run.pk}/landscape/"))
