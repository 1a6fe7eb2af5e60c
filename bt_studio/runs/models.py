from datetime import timedelta
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

# The library takes a while to import, so the methods below import it, sparing commands that never need it.
if TYPE_CHECKING:
    from evolution import generation
    from evolution.spec import RunSpec

LEASE = timedelta(seconds=5)
"""How long a process that has stopped giving signs of life is believed to be working."""

run_finishing = Signal()
"""Sent with `run_id`, inside the transaction that marks a run as finished."""


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    FAILED = "failed"


ACTIVE = (Status.QUEUED, Status.RUNNING)


class Wait(models.TextChoices):
    """What stands between an active run and its next generation, or its result."""

    WORKER = "worker", "Waiting for a worker. If none is running, start one with: bt-studio worker"
    TURN = "turn", "Waiting for its turn"
    COMPILATION = "compilation", "Compiling the game. The first time, this takes up to a minute"
    HELD_OUT = "held_out", "Scoring the best tree on unseen games"


class RunQuerySet(models.QuerySet["Run"]):
    def light(self) -> Self:
        """Without the large columns, for lists and polling."""
        return self.select_related("created_by", "project").defer("spec", "checkpoint")

    def active(self) -> Self:
        return self.filter(status__in=ACTIVE)

    def unheld(self) -> Self:
        """Active runs that no living process is advancing."""
        return self.active().exclude(lease_expires__gt=timezone.now())

    def waiting_for_worker(self) -> Self:
        return self.unheld().filter(in_terminal=False)


class Run(models.Model):
    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="runs")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    # Copies of parts of `spec`, so that lists need not read it.
    game = models.CharField(max_length=100)
    method = models.CharField(max_length=100)
    opponent = models.CharField(max_length=100)
    seed = models.BigIntegerField()
    settings = models.JSONField(help_text="Every setting of the game and the method.")
    generations_planned = models.PositiveIntegerField()
    map_set = models.ForeignKey("maps.MapSet", models.SET_NULL, null=True, related_name="runs")
    maps = models.CharField(max_length=200, help_text="The maps that it trains on, in words.")

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    error = models.TextField(blank=True, help_text="Why a failed run failed.")
    generations_done = models.PositiveIntegerField(default=0)
    best_fitness = models.FloatField(null=True, help_text="In the latest generation.")
    games = models.BigIntegerField(default=0, help_text="Games really played by the search.")
    ticks = models.BigIntegerField(default=0)
    seconds = models.FloatField(default=0, help_text="Time worked, without waiting and compilation.")
    pace = models.FloatField(null=True, help_text="The seconds that a generation has lately taken.")
    held_out = models.JSONField(null=True, help_text="The best tree and the baseline on unseen games.")
    mimics = models.BooleanField(default=False, help_text="Whether its fitness is a similarity.")
    tuning = models.JSONField(null=True, help_text="A finished tuning run's result beside the untuned tree.")
    scored_generation = models.PositiveIntegerField(null=True, help_text="That of `held_out` and `tuning`.")
    earlier_scores = models.JSONField(default=list, help_text="Held-out scores from before an extension.")
    stopping = models.JSONField(null=True, help_text="Where each stop rule fired, and why the run ended.")

    in_terminal = models.BooleanField(default=False, help_text="Whether a command, not a worker, runs it.")
    lease_holder = models.UUIDField(null=True)
    lease_expires = models.DateTimeField(null=True)
    holder_waits_for = models.CharField(max_length=20, choices=Wait, blank=True)
    waiting_since = models.DateTimeField(default=timezone.now)
    crashes = models.PositiveIntegerField(default=0, help_text="Leases lost since the latest generation.")

    spec = models.JSONField()
    checkpoint = models.JSONField(null=True, help_text="The runner's state after the latest generation.")

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("mimicry:detail" if self.mimics else "runs:detail", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE

    @property
    def is_held(self) -> bool:
        return self.lease_expires is not None and self.lease_expires > timezone.now()

    def read_spec(self) -> "RunSpec":
        from evolution.spec import RunSpec

        return RunSpec.checked(self.spec)


class Generation(models.Model):
    """One generation's summary, with its individuals and mined subtrees packed."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="generations")
    number = models.PositiveIntegerField(help_text="From 1.")
    best_fitness = models.FloatField()
    best_score = models.FloatField(help_text="The mean game score of the fittest tree.")
    best_size = models.PositiveIntegerField()
    mean_fitness = models.FloatField()
    mean_size = models.FloatField()
    diversity = models.FloatField()
    subtree_count = models.PositiveIntegerField()
    games = models.BigIntegerField(help_text="Games really played.")
    ticks = models.BigIntegerField()
    seconds = models.FloatField()
    packed = models.BinaryField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_generation_a_number")]

    def __str__(self) -> str:
        return f"Generation {self.number}"

    def unpack(self) -> "generation.Generation":
        from evolution import generation

        return generation.Generation.from_bytes(bytes(self.packed))


class Worker(models.Model):
    """A worker's latest sign of life."""

    id = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)

    @classmethod
    def count_alive(cls) -> int:
        return cls.objects.filter(seen_at__gt=timezone.now() - LEASE).count()
