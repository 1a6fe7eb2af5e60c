from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from bt_studio.cluster.models import Claimable
from bt_studio.core.binning import Binnable, UnbinnedManager
from bt_studio.projects.limits import require_room_for_arena

# The library takes a while to import, so methods import it, sparing commands that never need it.
if TYPE_CHECKING:
    from evolution.arena.spec import ArenaSpec, Results


class ArenaQuerySet(models.QuerySet["Arena"]):
    def playing(self) -> Self:
        return self.filter(games_done__lt=models.F("games"), error="")

    def brief(self) -> Self:
        return self.defer("spec", "results")


ArenaManager = UnbinnedManager.from_queryset(ArenaQuerySet)


class Arena(Binnable, Claimable):
    """A round robin. It keeps copies of its trees and maps, so it outlives them."""

    task_name = "advance_arena"

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="arenas")
    name = models.CharField(max_length=100)
    game = models.CharField(max_length=100)
    players = models.JSONField(help_text="Their names, in the order of entry.")
    spec = models.JSONField()
    games = models.PositiveIntegerField()
    games_done = models.PositiveIntegerField(default=0)
    results = models.BinaryField(default=b"")
    ranking = models.JSONField(default=list, help_text="Empty until every game is played.")
    error = models.TextField(blank=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ArenaManager()  # type: ignore[misc]  # django-stubs takes it for an instance variable.

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("arena:detail", args=[self.pk])

    @property
    def status(self) -> str:
        return "failed" if self.error else "finished" if self.games_done == self.games else "playing"

    @classmethod
    def for_workers(cls) -> models.QuerySet["Arena"]:
        return cls.objects.playing()

    def fail(self, cause: str) -> None:
        Arena.objects.filter(pk=self.pk).update(error=cause)

    def before_restoring(self) -> None:
        if self.status == "playing":
            require_room_for_arena(self.project)

    def read_spec(self) -> "ArenaSpec":
        from evolution.arena.spec import ArenaSpec

        return ArenaSpec.checked(self.spec)

    def read_results(self) -> "Results":
        import numpy as np

        from evolution.arena.spec import RESULT

        return np.frombuffer(self.results, RESULT)


class ArenaBatch(models.Model):
    """Games that a worker has taken, until their results are added to the arena's."""

    arena = models.ForeignKey(Arena, models.CASCADE, related_name="batches")
    start = models.PositiveIntegerField()
    stop = models.PositiveIntegerField()
    taken_at = models.DateTimeField(auto_now_add=True)
    results = models.BinaryField(default=b"")

    class Meta:
        ordering = ["start"]
        constraints = [models.UniqueConstraint(fields=["arena", "start"], name="one_batch_a_start")]

    def __str__(self) -> str:
        return f"Games {self.start} to {self.stop}"
