"""A worker with nothing else to do plays shares of other workers' generations."""

import logging
import time

from django.utils import timezone

from bt_studio.cluster.duty import duty
from bt_studio.cluster.models import Batch
from bt_studio.cluster.outages import outage
from bt_studio.kernels import warm_up
from bt_studio.runs.models import ACTIVE, Run, Status, Task
from evolution.batches import pack_outcomes, unpack_work
from evolution.spec import RunSpec
from simulation.evaluation import Evaluator
from simulation.game import Outcomes

_SLICE_SECONDS = 0.5
_LINGER_SECONDS = 1
"""The next generation's shares come after a little breeding, sooner than a message would."""
_POLL_SECONDS = 0.003
logger = logging.getLogger(__name__)


class _Understudy:
    """All that it takes to play one run's shares."""

    def __init__(self, spec: RunSpec) -> None:
        self._objective = spec.load_objective()
        self._evaluator = Evaluator(self._objective.game, duty.threads)

    def play(self, parcel: bytes) -> list[Outcomes]:
        return list(self._evaluator.batches(unpack_work(parcel, self._objective)))


class Helper:
    def __init__(self) -> None:
        self._understudies: dict[int, _Understudy] = {}
        self._expects_more_until = 0.0

    def help_out(self) -> bool:
        """Play shares for a moment. False if there are none, and none is expected."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while time.monotonic() < deadline:
            if self.play_a_share():
                self._expects_more_until = time.monotonic() + _LINGER_SECONDS
            elif time.monotonic() < self._expects_more_until:
                time.sleep(_POLL_SECONDS)
            else:
                self._understudies.clear()
                return False
        return True

    def play_a_share(self) -> bool:
        offered = Batch.objects.filter(is_taken=False, digest="").exclude(game__in=duty.refusals)
        while share := offered.first():
            duty.turn_to(Task.HELPING, share.run_id)
            warm_up(share.game)  # Before taking it, since compiling is slow.
            if share.take():
                self._play(share)
                return True
        return False

    def _play(self, share: Batch) -> None:
        try:
            outcomes = self._understudy(share.run_id).play(bytes(share.work))
        except Run.DoesNotExist:
            return
        except Exception as error:
            if outage(error):
                raise
            logger.exception("A share of run %s failed. Its holder will play it.", share.run_id)
            return
        Batch.objects.filter(pk=share.pk).update(outcomes=pack_outcomes(outcomes))
        duty.count(sum(map(len, outcomes)))

    def _understudy(self, run_id: int) -> _Understudy:
        if run_id not in self._understudies:
            self._understudies[run_id] = _Understudy(Run.objects.only("spec").get(pk=run_id).read_spec())
        return self._understudies[run_id]


def drop_abandoned_batches() -> None:
    """An offer goes with its run's holder, and kept outcomes when the run has ended."""
    held = Run.objects.filter(lease_expires__gt=timezone.now())
    unended = Run.objects.filter(status__in=(*ACTIVE, Status.PAUSED))
    for rows, wanted in (Batch.objects.filter(digest=""), held), (Batch.objects.all(), unended):
        if (abandoned := rows.exclude(run_id__in=wanted.values("pk"))).exists():
            abandoned.delete()
