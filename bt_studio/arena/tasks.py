"""Arenas are played by workers, in slices that take turns with those of runs."""

import logging
import time

from django.utils import timezone

from bt_studio.arena.models import Arena
from bt_studio.arena.services import add_results
from bt_studio.celery import wake_workers
from bt_studio.cluster.duty import duty
from bt_studio.cluster.outages import outage
from bt_studio.kernels import warm_up
from bt_studio.runs.models import LEASE, Task
from bt_studio.runs.tasks import stopping
from evolution.arena.playing import batches

SLICE_SECONDS = 1.0

_log = logging.getLogger(__name__)


def advance_next_arena() -> bool:
    """False if no arena waits."""
    now = timezone.now()
    waiting = Arena.objects.playing().filter(advanced_at__lte=now).exclude(game__in=duty.refusals)
    arena = waiting.order_by("advanced_at").first()
    if arena is None:
        return False
    # A date ahead keeps other workers off it. Should two play a slice all the same, only one is stored.
    if waiting.filter(pk=arena.pk).update(advanced_at=now + LEASE):
        duty.turn_to(Task.ARENA)
        try:
            play_slice(arena)
        except Exception as error:  # Left as it is, the arena would be tried again for ever.
            if outage(error):
                raise
            _log.exception("Arena %s failed", arena.pk)
            Arena.objects.filter(pk=arena.pk).update(error=str(error) or type(error).__name__)
    return True


def play_slice(arena: Arena) -> None:
    warm_up(arena.game)
    deadline, played = time.monotonic() + SLICE_SECONDS, []
    for batch in batches(arena.read_spec(), arena.games_done, threads=duty.threads):
        played.append(batch)
        duty.count(len(batch))
        if stopping.is_set() or time.monotonic() > deadline:
            break
    add_results(arena, played)


def wake_for_arenas() -> None:
    if Arena.objects.playing().exists():
        wake_workers()
