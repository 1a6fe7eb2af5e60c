"""Pages and lists with 10,000 runs, one of them 1,000 generations of 1,000 individuals."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import aclosing
from functools import partial
from typing import Any

import numpy as np
from asgiref.sync import async_to_sync

from bt_studio.commands.benchmarks import Figure
from bt_studio.commands.benchmarks.history_data import add_big_run, add_library, add_many_runs, evolved
from bt_studio.commands.benchmarks.pages import URLS, run_urls
from bt_studio.commands.benchmarks.workbench import Workbench
from bt_studio.projects.services import local_user
from bt_studio.runs.feed import Feed
from bt_studio.runs.models import Run

_PAPER_SIZE = 100
_QUERIES = (
    "",
    "?page={last}",
    "?ordering=-score&page={last}",
    "?ordering=name",
    "?ordering=tag",
    "?ordering=-setting.games",
    "?q=worth+try",
    "?q=nothing-like-this",
    "?status=finished&tag=keeper&owner={owner}&since=2020-01-01&min_score=1&ordering=-score",
    "?setting=games>=50,population=20&ordering=-score",
)


def measure(bench: Workbench) -> Iterator[Figure]:
    """Once, in the first game asked for: the database is the same for all."""
    if not bench.is_first:
        return
    runs, size, repeats = bench.sizes((100, 20, 1), (10_000, 1_000, 20))[-1]
    project, game = bench.project, bench.game
    usual = min(size, _PAPER_SIZE)
    paper = evolved(project, game, "ebt-hc", population=usual, generations=usual)
    yield Figure(
        f"a run of {usual} generations of {usual} stores", "library", stored_bytes(paper) / 1e6, "MB"
    )
    add_many_runs(paper, runs // 100)
    add_many_runs(evolved(project, game, "studio", population=20, generations=20), runs)
    big = add_big_run(project, game, size)
    newest = ",".join(map(str, Run.objects.values_list("pk", flat=True)[:6]))
    comparisons = (f"/compare/?runs={newest}", f"/api/comparison/overview/?runs={newest}")
    for url in [*add_library(project, game, runs // 20), *_list_urls(), *run_urls(big, paper), *comparisons]:
        yield _percentile(url, "API" if url.startswith("/api/") else "page", partial(bench.get, url), repeats)
    yield _percentile(f"/ws/runs/{big.pk}/: catching up", "socket", partial(_catch_up, big.pk), repeats)


def stored_bytes(run: Run) -> int:
    """Its packed generations, and every other column as text."""
    generations: list[Any] = list(run.generations.values())
    packed = sum(len(each.pop("packed")) for each in generations)
    rows = [*generations, *Run.objects.filter(pk=run.pk).values(), run.state.spec, run.state.checkpoint]
    return packed + len(json.dumps(rows, default=str))


def _list_urls() -> Iterator[str]:
    yield from URLS
    for query in _QUERIES:
        yield "/" + query.format(last=Run.objects.count(), owner=local_user())
        yield "/api/runs/" + query.format(last="last", owner=local_user())


@async_to_sync
async def _catch_up(run_id: int) -> None:
    """What a socket's first message takes when nobody else is following the run."""
    async with aclosing(Feed.follow(run_id, 0)) as messages:
        json.dumps(await anext(messages))


def _percentile(case: str, via: str, work: Callable[[], object], repeats: int) -> Figure:
    """The 95th, after a first call that loads code and templates."""
    work()
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return Figure(case, via, 1e3 * float(np.percentile(times, 95)), "ms")
