"""Arenas are played by workers, in slices that take turns with those of runs."""

import time

from bt_studio.arena.models import Arena
from bt_studio.arena.services import add_results
from bt_studio.cluster.leases import Lease
from bt_studio.cluster.models import Activity
from bt_studio.cluster.tasks import claiming_task
from bt_studio.cluster.workers import this_worker
from bt_studio.core.kernels import warm_up
from evolution.arena.playing import batches

SLICE_SECONDS = 1.0


@claiming_task(Arena, Activity.ARENA)
def advance_arena(lease: Lease[Arena]) -> None:
    arena = lease.row
    warm_up(arena.game)
    deadline, played = time.monotonic() + SLICE_SECONDS, []
    for batch in batches(arena.read_spec(), arena.games_done, threads=this_worker.row.threads):
        played.append(batch)
        this_worker.games += len(batch)
        if time.monotonic() > deadline:
            break
    add_results(arena, played)
