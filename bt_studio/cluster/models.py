"""What workers keep between them. None of it is worth a backup, so rows are named by plain numbers."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone

LEASE = timedelta(seconds=5)
"""How long a process that has stopped giving signs of life is believed to be working."""


class Claimable(models.Model):
    """Work that one process at a time holds a lease on. Workers are sent a task for each row that waits."""

    task_name: Any
    project_id: Any
    game: Any

    lease_holder = models.UUIDField(null=True)
    lease_expires = models.DateTimeField(null=True)
    waiting_since = models.DateTimeField(default=timezone.now)
    crashes = models.PositiveIntegerField(default=0, help_text="Leases lost since the latest generation.")

    class Meta:
        abstract = True

    @property
    def is_held(self) -> bool:
        return self.lease_expires is not None and self.lease_expires > timezone.now()

    @classmethod
    def for_workers(cls) -> models.QuerySet[Any]:
        """The rows on which a worker has something to do."""
        raise NotImplementedError

    @classmethod
    def waiting(cls) -> models.QuerySet[Any]:
        return cls.for_workers().exclude(lease_expires__gt=timezone.now())

    @classmethod
    def held_columns(cls) -> dict[str, Any]:
        return {"lease_expires": timezone.now() + LEASE}

    @classmethod
    def free_columns(cls) -> dict[str, Any]:
        return {"lease_holder": None, "lease_expires": None, "waiting_since": timezone.now()}

    def fail(self, cause: str) -> None:
        """End the work, and say why."""
        raise NotImplementedError


class Computation(Claimable):
    """What a request is waiting for."""

    task_name = models.CharField(max_length=100)
    user_id = models.BigIntegerField(default=0)
    project_id = models.BigIntegerField(help_text="0 for none.")
    game = models.CharField(max_length=100, blank=True)
    done = models.FloatField(null=True, help_text="From 0 to 1, if it is known.")
    result = models.JSONField(null=True, help_text="An `answer` or a `fault`.")
    arguments = models.JSONField()

    def __str__(self) -> str:
        return f"{self.task_name} {self.pk}"

    @classmethod
    def for_workers(cls) -> models.QuerySet["Computation"]:
        return cls.objects.filter(result__isnull=True)

    def fail(self, cause: str) -> None:
        Computation.objects.filter(pk=self.pk).update(result={"fault": {"cause": cause}})


class Upload(models.Model):
    """A computation's file. It has a row of its own, since SQLite rewrites a whole row to renew a lease."""

    computation = models.OneToOneField(Computation, models.CASCADE, related_name="upload")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.computation}"


class Rules(models.Model):
    """The rules that the studio plays a game by. `serve` declares them."""

    game = models.CharField(max_length=100, primary_key=True)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.game


class Activity(models.TextChoices):
    """What a worker is doing."""

    IDLE = "idle", "Idle"
    RUN = "run", "Advancing"
    HELPING = "helping", "Helping with"
    ARENA = "arena", "Playing an arena"
    STUDY = "study", "Advancing a study"
    LOG = "log", "Learning from a log"
    REQUEST = "request", "Answering a request"


class Worker(models.Model):
    """A worker's latest sign of life."""

    id = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()
    name = models.CharField(max_length=100, default="", help_text="Its host and process.")
    threads = models.PositiveIntegerField(default=1)
    task = models.CharField(max_length=10, choices=Activity, default=Activity.IDLE)
    run_id = models.BigIntegerField(null=True)
    games_per_second = models.FloatField(default=0)
    refusals = models.JSONField(default=dict, help_text="The games that it will not play, and why.")
    trouble = models.CharField(max_length=100, default="", help_text="The outage that stops it, if any.")

    class Meta:
        db_table = "runs_worker"

    def __str__(self) -> str:
        return self.name

    @property
    def queue(self) -> str:
        """For tasks that only some workers can take."""
        return f"bt-studio.{self.pk.hex}"

    @classmethod
    def alive(cls) -> models.QuerySet["Worker"]:
        return cls.objects.filter(seen_at__gt=timezone.now() - LEASE)

    @classmethod
    def count_alive(cls) -> int:
        return cls.alive().count()


class Batch(models.Model):
    """Some games of a run: `work` that is offered to idle workers, or outcomes kept between two slices."""

    run_id = models.BigIntegerField(db_index=True)
    is_taken = models.BooleanField(default=False)
    generation = models.PositiveIntegerField(default=0, help_text="The number that were done before it.")
    digest = models.CharField(max_length=64, blank=True, help_text="Of its round, if it is kept.")
    start = models.PositiveIntegerField(default=0, help_text="Its first game's number in that round.")
    seconds = models.FloatField(default=0)
    outcomes = models.BinaryField(default=b"")
    work = models.BinaryField(default=b"")

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"Batch {self.pk}"

    def take(self) -> bool:
        return bool(Batch.objects.filter(pk=self.pk, is_taken=False).update(is_taken=True))
