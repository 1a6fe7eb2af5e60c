"""Arenas are played by the worker, in slices that take turns with those of runs."""

import logging
import time

from bt_studio.arena.models import Arena
from bt_studio.arena.services import add_results
from bt_studio.celery import app, empty_queue
from bt_studio.kernels import warm_up
from bt_studio.runs.models import Run
from bt_studio.runs.tasks import stopping, working
from evolution.arena.playing import batches

SLICE_SECONDS = 1.0

_log = logging.getLogger(__name__)


@app.task(name="advance_next_arena")
def advance_next_arena() -> None:
    with working:
        if arena := Arena.objects.playing().order_by("advanced_at").first():
            try:
                play_slice(arena)
            except Exception as error:  # Left as it is, the arena would be tried again for ever.
                _log.exception("Arena %s failed", arena.pk)
                Arena.objects.filter(pk=arena.pk).update(error=str(error) or type(error).__name__)
            if not Arena.objects.playing().exists() and not Run.objects.active().exists():
                empty_queue()
            wake_for_arenas()


def play_slice(arena: Arena) -> None:
    warm_up(arena.game)
    deadline, played = time.monotonic() + SLICE_SECONDS, []
    for batch in batches(arena.read_spec(), arena.games_done):
        played.append(batch)
        if stopping.is_set() or time.monotonic() > deadline:
            break
    add_results(arena, played)


def wake_for_arenas() -> None:
    """Should the word be lost, an idle worker's sweep makes up for it."""
    if Arena.objects.playing().exists():
        advance_next_arena.delay()
