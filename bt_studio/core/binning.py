"""What a model inherits so that deleting it goes through the bin."""

from typing import Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.db import models

Row = TypeVar("Row", bound=models.Model)

OUTSIDE_THE_BIN = models.Q(binned_at__isnull=True)
"""The condition of a unique name, which a binned row gives up."""


class UnbinnedManager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(OUTSIDE_THE_BIN)


class Binnable(models.Model):
    """For a model with a `project` and a `name`.

    `objects` and reverse relations skip binned rows. Foreign keys and joins still reach them.
    """

    binned_at = models.DateTimeField(null=True, editable=False)
    binned_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )

    objects: ClassVar[UnbinnedManager[Self]] = UnbinnedManager()
    with_binned: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def before_binning(self) -> None:
        """Stop any work on it, or refuse with an InputError."""

    def before_restoring(self) -> None:
        """Refuse with an InputError if there is no room for it."""

    def parts(self) -> list[models.QuerySet[Any]]:
        """Binnable rows, from `with_binned`, that are binned, restored and deleted along with it."""
        return []

    @classmethod
    def in_bin(cls) -> models.QuerySet[Self]:
        """The binned rows that are not another's parts."""
        return cls.with_binned.filter(binned_at__isnull=False)
