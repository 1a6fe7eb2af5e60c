"""Whose turn it is. Projects get equal parts of the workers, however many runs each has queued."""

from collections import Counter

from django.db.models import F, Min
from django.utils import timezone

from bt_studio.cluster.models import Lead
from bt_studio.database import one_at_a_time
from bt_studio.runs.leases import Lease
from bt_studio.runs.models import Run, RunQuerySet


def claim_fairly(waiting: RunQuerySet) -> Lease | None:
    """A run of the project with the fewest workers, and among those the one that has had the least time."""
    if not waiting.exists():
        return None  # Idle workers take no lock.
    with one_at_a_time("turns"):
        since = dict(waiting.order_by().values_list("project").annotate(Min("waiting_since")))
        if not since:
            return None
        held = Run.objects.active().filter(in_terminal=False, lease_expires__gt=timezone.now())
        workers = Counter(held.values_list("project", flat=True))
        leads = dict(Lead.objects.values_list("project_id", "seconds"))
        project = min(since, key=lambda each: (workers[each], leads.get(each, 0), since[each]))
        _level(min(leads.get(each, 0) for each in since))
        return Lease.claim(waiting.filter(project=project))


def charge(project_id: int, seconds: float) -> None:
    with one_at_a_time("turns"):
        if not Lead.objects.filter(pk=project_id).update(seconds=F("seconds") + seconds):
            Lead.objects.create(pk=project_id, seconds=seconds)


def _level(least: float) -> None:
    """Time counts only against those who waited, so a project saves none up by being away."""
    if least:
        Lead.objects.filter(seconds__lte=least).delete()
        Lead.objects.update(seconds=F("seconds") - least)
