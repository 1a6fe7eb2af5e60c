"""What active runs are waiting for, and how long they have left."""

from functools import cached_property
from math import ceil, inf
from typing import NamedTuple

from django.db.models import Q

from bt_studio.cluster.models import Activity, Worker
from bt_studio.core.outages import disk_is_full
from bt_studio.runs.models import Run, Wait

_READ_OF_OTHERS = (
    *("settings", "generations_planned", "generations_done", "games", "seconds", "pace"),
    *("lease_expires", "holder_waits_for"),
)


class Outlook:
    """The workers and their load at one moment. Two queries answer for any number of runs."""

    def waiting_for(self, run: Run) -> Wait | None:
        if not run.is_active:
            return None
        if self._cannot_store:
            return Wait.STORAGE
        if run.is_held:
            return Wait(run.holder_waits_for) if run.holder_waits_for else None
        if run.in_terminal:
            return None
        if not self._workers:
            return Wait.WORKER
        if not self._able(run):
            return Wait.RULES
        others = [other for other in self._held if other.pk != run.pk]
        busy = [each for each in self._workers if each.task not in (Activity.IDLE, Activity.HELPING)]
        if max(len(others), len(busy)) < self._able(run):
            return None
        compiling = others and all(other.holder_waits_for == Wait.COMPILATION for other in others)
        return Wait.COMPILATION if compiling else Wait.TURN

    def seconds_left(self, run: Run) -> float | None:
        if not run.is_active or run.pace is None:
            return None
        alone = _work_left(run)
        if run.in_terminal:
            return alone
        if not self._able(run):
            return None
        # Runs take equal turns, so each of the others delays this one until either of them ends.
        others = sum(min(alone, work) for pk, work in self._others_work.items() if pk != run.pk)
        return max(alone, (alone + others) / self._able(run))

    def _able(self, run: Run) -> int:
        return sum(run.game not in worker.refusals for worker in self._workers)

    @cached_property
    def _cannot_store(self) -> bool:
        return all(worker.trouble for worker in self._workers) if self._workers else disk_is_full()

    @cached_property
    def _workers(self) -> list[Worker]:
        return list(Worker.alive())

    @cached_property
    def _sharing(self) -> list[Run]:
        """Those that have begun. The others are not known to delay anything."""
        begun = Q(pace__isnull=False) | Q(lease_holder__isnull=False)
        return list(Run.for_workers().filter(begun).only(*_READ_OF_OTHERS))

    @cached_property
    def _held(self) -> list[Run]:
        return [run for run in self._sharing if run.is_held]

    @cached_property
    def _others_work(self) -> dict[int, float]:
        return {run.pk: _work_left(run) for run in self._sharing}


class Progress(NamedTuple):
    share: float
    limit: str
    """The setting that will end the run first: generations, minutes or max_games."""
    last_generation: int
    """As expected at its present pace, unless a stop rule fires."""

    @property
    def percent(self) -> int:
        return int(100 * self.share)


def progress_of(run: Run) -> Progress:
    shares = {
        "minutes": run.seconds / 60 / run.settings.get("minutes", inf),
        "max_games": run.games / run.settings.get("max_games", inf),
        "generations": run.generations_done / run.generations_planned,
    }
    limit = max((name for name in shares if name in run.settings), key=shares.__getitem__)
    if run.ended_at:
        return Progress(min(shares[limit], 1), limit, run.generations_done)
    return Progress(min(shares[limit], 1), limit, run.generations_done + ceil(_generations_left(run)))


def _generations_left(run: Run) -> float:
    left: list[float] = [run.generations_planned - run.generations_done]
    if "minutes" in run.settings:
        left.append((60 * run.settings["minutes"] - run.seconds) / run.pace if run.pace else 1)
    if "max_games" in run.settings:
        left.append((run.settings["max_games"] / run.games - 1) * run.generations_done if run.games else 1)
    return max(min(left), 0)


def _work_left(run: Run) -> float:
    """Unless a stop rule fires first."""
    return _generations_left(run) * (run.pace or 0)
