from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

from bt_studio.cluster.models import Claimable
from bt_studio.core.binning import Binnable, UnbinnedManager
from simulation.errors import InputError

# The library takes a while to import, so the methods below import it, sparing commands that never need it.
if TYPE_CHECKING:
    from evolution import generation
    from evolution.spec import RunSpec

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
    RULES = "rules", "No worker has this game with the studio’s rules. The status page says which differ"
    STORAGE = "storage", "Its generations cannot be stored. It goes on when they can; see the status page"
    TURN = "turn", "Waiting for its turn"
    COMPILATION = "compilation", "Compiling the game. The first time, this takes up to a minute"
    HELD_OUT = "held_out", "Scoring the best tree on unseen games"


class RunQuerySet(models.QuerySet["Run"]):
    def light(self) -> Self:
        """With what lists and polling show beside each."""
        return self.select_related("created_by", "project").prefetch_related("tags")

    def in_order(self, ids: Iterable[int]) -> list["Run"]:
        wanted = list(ids)
        found = self.in_bulk(wanted)
        return [found[pk] for pk in wanted if pk in found]

    def active(self) -> Self:
        return self.filter(status__in=ACTIVE)


RunManager = UnbinnedManager.from_queryset(RunQuerySet)


def headline_score(held_out: Any, tuning: Any) -> float | None:
    """A run's `score`, from its columns of these names."""
    if held_out:
        best = held_out["best"]
        return float(best["mean"] if best["wins"] is None else 100 * best["wins"] / best["games"])
    return float(tuning["held_out"]["tuned"]) if tuning and tuning["held_out"] else None


class Run(Binnable, Claimable):
    task_name = "advance_run"

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="runs")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)
    notes = models.TextField(blank=True)
    starred = models.BooleanField(default=False)
    is_trial = models.BooleanField(default=False, help_text="Whether it is part of a study.")
    parent = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="children",
        help_text="The run that it repeats or forks.",
    )
    forked_at = models.PositiveIntegerField(
        null=True, help_text="The parent's generation that it began from."
    )

    # Copies of parts of its spec, so that lists need not read it.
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
    score = models.FloatField(
        null=True,
        help_text="On unseen games: the mean score, the percentage of duels won, or the similarity.",
    )
    scored_generation = models.PositiveIntegerField(null=True, help_text="That of `held_out` and `tuning`.")
    earlier_scores = models.JSONField(default=list, help_text="Held-out scores from before an extension.")
    stopping = models.JSONField(null=True, help_text="Where each stop rule fired, and why the run ended.")

    in_terminal = models.BooleanField(default=False, help_text="Whether a command, not a worker, runs it.")
    holder_waits_for = models.CharField(max_length=20, choices=Wait, blank=True)

    objects = RunManager()  # type: ignore[misc]  # django-stubs takes it for an instance variable.

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("mimicry:detail" if self.mimics else "runs:detail", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE

    @classmethod
    def for_workers(cls) -> models.QuerySet["Run"]:
        return cls.objects.active().filter(in_terminal=False)

    @classmethod
    def held_columns(cls) -> dict[str, Any]:
        return super().held_columns() | {"status": Status.RUNNING}

    @classmethod
    def free_columns(cls) -> dict[str, Any]:
        return super().free_columns() | {"holder_waits_for": ""}

    def fail(self, cause: str) -> None:
        Run.objects.filter(pk=self.pk).update(status=Status.FAILED, error=cause, ended_at=timezone.now())

    def read_spec(self) -> "RunSpec":
        from evolution.spec import RunSpec

        return RunSpec.checked(self.state.spec)

    @property
    def objective_name(self) -> str:
        return self.read_spec().task.objective

    def before_binning(self) -> None:
        if self.is_trial:
            raise InputError("a trial goes to the bin with its study", field="status")
        if self.is_active:
            raise InputError(f"cannot delete a {self.status} run", field="status")

    @classmethod
    def in_bin(cls) -> models.QuerySet[Self]:
        return super().in_bin().filter(is_trial=False)


class RunStateManager(models.Manager["RunState"]):
    def get_queryset(self) -> models.QuerySet["RunState"]:
        return super().get_queryset().defer("checkpoint")  # Most readers want only the spec.


class RunState(models.Model):
    """A run's large values. In its own row, SQLite would read through them for every list."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="state")
    spec = models.JSONField()
    checkpoint = models.JSONField(null=True, help_text="The runner's state after the latest generation.")

    objects = RunStateManager()

    class Meta:
        base_manager_name = "objects"

    def __str__(self) -> str:
        return f"State of {self.run}"


class Report(models.Model):
    """What a finished run's objective says of its best tree, beside its scores."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="report")
    data = models.JSONField()

    def __str__(self) -> str:
        return f"Report of {self.run}"


class Tag(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=40, db_index=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["run", "name"], name="one_tag_a_name")]

    def __str__(self) -> str:
        return self.name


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

    def read(self) -> "generation.Packed":
        from evolution import generation

        return generation.Packed(bytes(self.packed))

    def unpack(self) -> "generation.Generation":
        from evolution import generation

        return generation.Generation.from_bytes(bytes(self.packed))
