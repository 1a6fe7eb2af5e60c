"""What active runs are waiting for, and how long they have left."""

from functools import cached_property
from math import inf

from bt_studio.runs.models import Run, Wait, Worker


class Outlook:
    """The workers and their load at one moment. Two queries answer for any number of runs."""

    def waiting_for(self, run: Run) -> Wait | None:
        if not run.is_active:
            return None
        if run.is_held:
            return Wait(run.holder_waits_for) if run.holder_waits_for else None
        if run.in_terminal:
            return None
        if not self._workers:
            return Wait.WORKER
        others = [other for other in self._sharing if other.is_held and other.pk != run.pk]
        if len(others) < self._workers:
            return None
        compiling = all(other.holder_waits_for == Wait.COMPILATION for other in others)
        return Wait.COMPILATION if compiling else Wait.TURN

    def seconds_left(self, run: Run) -> float | None:
        if not run.is_active or run.pace is None:
            return None
        alone = _work_left(run)
        if run.in_terminal:
            return alone
        if not self._workers:
            return None
        # Runs take equal turns, so each of the others delays this one until either of them ends.
        others = sum(min(alone, _work_left(other)) for other in self._sharing if other.pk != run.pk)
        return max(alone, (alone + others) / self._workers)

    @cached_property
    def _workers(self) -> int:
        return Worker.count_alive()

    @cached_property
    def _sharing(self) -> list[Run]:
        return list(Run.objects.light().active().filter(in_terminal=False))


def _work_left(run: Run) -> float:
    """Unless a stop rule fires first."""
    planned = (run.generations_planned - run.generations_done) * (run.pace or 0)
    allowed: float = 60 * run.settings.get("minutes", inf) - run.seconds
    return max(min(planned, allowed), 0)
