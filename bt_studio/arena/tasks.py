"""Arenas are played by workers, in slices that take turns with those of runs.

The holder and any idle workers each take the first games that nobody has. The holder adds the results to the
arena in their order. A game's result does not depend on who plays it, so playing one twice does no harm.
"""

import time
from math import ceil

import numpy as np
from django.utils import timezone

from bt_studio.arena.models import Arena, ArenaBatch
from bt_studio.arena.services import add_results
from bt_studio.celery import app
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import LEASE, Activity, Worker
from bt_studio.cluster.rules import refusals
from bt_studio.cluster.tasks import WorkerTask, claiming_task, gives_way_after, invite_helpers
from bt_studio.cluster.workers import this_worker
from bt_studio.core.kernels import warm_up
from evolution.arena.playing import batches
from evolution.arena.spec import RESULT, ArenaSpec

SLICE_SECONDS = 1.0
_BATCHES_A_HELPER = 16
"""Fewer would leave workers idle at the end, and make the progress jump."""


@claiming_task(Arena, Activity.ARENA)
def advance_arena(lease: Lease[Arena]) -> None:
    arena = lease.row
    warm_up(arena.game)
    invite_helpers("help_arena", arena)
    arena.batches.filter(results=b"", taken_at__lt=timezone.now() - LEASE).delete()
    has_played = _play_slice(arena)
    done, played = arena.games_done, []
    for start, results in arena.batches.exclude(results=b"").values_list("start", "results"):
        if start <= done:
            played.append(np.frombuffer(results, RESULT)[done - start :])
            done += len(played[-1])
    if played:
        add_results(arena, played)
        arena.batches.filter(start__lt=done).delete()
    elif not has_played:
        time.sleep(SLICE_SECONDS / 10)  # Helpers have the last games.


@app.task(name="help_arena", base=WorkerTask)
def help_arena(arena_id: int) -> None:
    """Until all its games are taken or other work waits."""
    playing, should_give_way = Arena.objects.playing().filter(pk=arena_id), gives_way_after(0)
    while (arena := playing.defer("results").first()) and arena.game not in refusals([arena.game]):
        this_worker.turn_to(Activity.ARENA)
        warm_up(arena.game)
        if not _play_slice(arena) or should_give_way():
            return


def _play_slice(arena: Arena) -> bool:
    """Whether there was anything left to take."""
    spec, deadline, batch = arena.read_spec(), time.monotonic() + SLICE_SECONDS, _take(arena)
    has_played = batch is not None
    while batch:
        _play(spec, batch, deadline)
        batch = _take(arena) if time.monotonic() < deadline else None
    return has_played


def _take(arena: Arena) -> ArenaBatch | None:
    size = ceil(arena.games / max(_BATCHES_A_HELPER * (Worker.count_alive() - 1), 1))
    while True:
        start, limit = Arena.with_binned.values_list("games_done", "games").get(pk=arena.pk)
        for first, stop in arena.batches.values_list("start", "stop"):
            if first > start:
                limit = first
                break
            start = max(start, stop)
        if start == limit:
            return None
        batch, is_ours = arena.batches.get_or_create(start=start, defaults={"stop": min(start + size, limit)})
        if is_ours:
            return batch


def _play(spec: ArenaSpec, batch: ArenaBatch, deadline: float) -> None:
    """What is not played by then is left for anyone to take."""
    played = []
    for results in batches(spec, batch.start, this_worker.row.threads, batch.stop):
        played.append(results)
        this_worker.games += len(results)
        if time.monotonic() > deadline:
            break
    results = np.concatenate(played)
    columns = {"stop": batch.start + len(results), "results": results.tobytes()}
    ArenaBatch.objects.update_or_create(arena=batch.arena, start=batch.start, defaults=columns)
