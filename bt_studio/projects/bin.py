"""Putting things in the bin, taking them out, and deleting them for good. Callers check access.

Nothing is broken by either, since runs, arenas and recordings keep their own copies of what they use.
"""

from collections.abc import Callable
from itertools import chain, count
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet, Value
from django.utils import timezone
from django.utils.text import slugify

from bt_studio.core.binning import Binnable
from bt_studio.projects.models import Project

_LONGEST_STEM = 85  # It leaves room for "(restored 99)".


def kind_of(model: type[Binnable]) -> str:
    return slugify(str(model._meta.verbose_name))


def kinds() -> dict[str, type[Binnable]]:
    return {kind_of(model): model for model in apps.get_models() if issubclass(model, Binnable)}


def contents(narrow: Callable[[QuerySet[Any]], QuerySet[Any]]) -> QuerySet[Any]:
    """A row for each binned thing of any kind that `narrow` keeps, the last binned first."""
    first, *others = (
        narrow(model.in_bin().annotate(binned_kind=Value(kind), by=F("binned_by__username")))
        .order_by()
        .values("binned_kind", "id", "name", "project", "binned_at", "by")
        for kind, model in kinds().items()
    )
    return first.union(*others, all=True).order_by("-binned_at", "binned_kind", "id")


@transaction.atomic
def put_in(row: Binnable, user: User) -> None:
    row.refresh_from_db(from_queryset=_itself(row).select_for_update())
    row.before_binning()
    now = timezone.now()
    for rows in (_itself(row), *row.parts()):
        rows.update(binned_at=now, binned_by=user)


@transaction.atomic
def restore(row: Any) -> None:
    """Under its own name, unless something else has taken that meanwhile."""
    row.before_restoring()
    stem = row.name[:_LONGEST_STEM]
    for name in chain([row.name, f"{stem} (restored)"], (f"{stem} (restored {n})" for n in count(2))):
        try:
            with transaction.atomic():
                _itself(row).update(name=name, binned_at=None, binned_by=None)
        except IntegrityError:
            continue
        row.name = name
        break
    for rows in row.parts():
        rows.update(binned_at=None, binned_by=None)


@transaction.atomic
def delete_for_good(row: Binnable) -> None:
    """Unless it has just been restored."""
    if not _itself(row).select_for_update().exclude(binned_at=None).exists():
        return
    # The parts are found first, as what links them to the row goes with it.
    parts = [(rows.model, list(rows.values_list("pk", flat=True))) for rows in row.parts()]
    for model, ids in [(type(row), [row.pk]), *parts]:
        model.with_binned.filter(pk__in=ids).only("pk").delete()


def empty(project: Project) -> int:
    """Returns how many things went. Each has its own transaction, so that workers are not kept waiting."""
    binned: list[QuerySet[Any]] = [model.in_bin() for model in kinds().values()]
    rows = [row for each in binned for row in each.filter(project=project).only("pk")]
    for row in rows:
        delete_for_good(row)
    return len(rows)


def _itself(row: Binnable) -> QuerySet[Any]:
    return type(row).with_binned.filter(pk=row.pk)
