from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models, transaction
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.db.models.lookups import LessThan
from django.urls import reverse

from bt_studio.cluster.models import Claimable, Worker
from bt_studio.core.binning import Binnable, UnbinnedManager
from bt_studio.runs.models import ACTIVE, Run, Status

# The library takes a while to import, so methods import it, sparing commands that never need it.
if TYPE_CHECKING:
    from evolution.studies.design import Design

_RUN_LOST = (Status.FAILED, Status.CANCELLED)


def _count(rows: models.QuerySet[Any]) -> models.Subquery:
    """As a subquery, only the studies of one page are counted."""
    total = models.Func("pk", function="COUNT", output_field=models.IntegerField())
    return models.Subquery(rows.order_by().annotate(total=total).values("total"))


def trials_at_once() -> int:
    """Few, so that other runs keep their turns: one for each worker, and one so that none has to wait."""
    return Worker.count_alive() + 1


class StudyQuerySet(models.QuerySet["Study"]):
    def counted(self) -> Self:
        """Without the large column, and with `done` and `failed` trials."""
        own = Trial.objects.filter(study=models.OuterRef("pk"))
        done, failed = _count(own.filter(measures__isnull=False)), _count(own.failed())
        return self.defer("design").annotate(done=done, failed=failed)

    def going(self) -> Self:
        return self.filter(paused=False, in_terminal=False, pk__in=Trial.objects.pending().values("study"))


StudyManager = UnbinnedManager.from_queryset(StudyQuerySet)


class Study(Binnable, Claimable):
    """A grid of runs. It keeps copies of its maps and opponents, so it outlives them."""

    task_name = "advance_study"

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="studies")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=100)

    # Copies of parts of `design`, so that lists need not read it.
    kind = models.CharField(max_length=100, help_text="A preset's name, or grid.")
    game = models.CharField(max_length=100)
    runs = models.PositiveIntegerField()
    fingerprint = models.CharField(max_length=64, help_text="By which a command finds it again.")

    paused = models.BooleanField(default=False)
    in_terminal = models.BooleanField(default=False, help_text="Whether a command, not a worker, runs it.")
    design = models.JSONField()

    objects = StudyManager()  # type: ignore[misc]  # django-stubs takes it for an instance variable.
    done: int
    failed: int

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("studies:detail", args=[self.pk])

    @property
    def status(self) -> str:
        """Of a `counted` study."""
        if self.done + self.failed == self.runs:
            return "failed" if self.failed else "finished"
        return "paused" if self.paused else "running"

    @classmethod
    def for_workers(cls) -> models.QuerySet["Study"]:
        own = Trial.objects.filter(study=models.OuterRef("pk"))
        has_room = LessThan(_count(own.filter(run__status__in=ACTIVE)), trials_at_once())
        return cls.objects.going().filter(
            models.Exists(own.unmeasured()) | (models.Exists(own.unstarted()) & has_room)
        )

    def fail(self, cause: str) -> None:
        self.trials.pending().update(error=cause)

    def before_binning(self) -> None:
        self.pause()

    @transaction.atomic
    def pause(self) -> None:
        from bt_studio.runs.services import pause

        self.change(paused=True)
        for run in self.unmeasured_runs(*ACTIVE):
            pause(run)

    def change(self, **columns: bool) -> None:
        from bt_studio.cluster.queue import enqueue_on_commit

        Study.objects.filter(pk=self.pk).update(**columns)
        self.refresh_from_db(fields=list(columns))
        enqueue_on_commit(self.project_id)

    def unmeasured_runs(self, *statuses: Status) -> models.QuerySet[Run]:
        return Run.objects.filter(trial__in=self.trials.filter(measures__isnull=True), status__in=statuses)

    def parts(self) -> list[models.QuerySet[Any]]:
        return [Run.with_binned.filter(trial__study=self)]

    def read_design(self) -> "Design":
        from evolution.studies.design import Design

        return Design.checked(self.design)


class TrialQuerySet(models.QuerySet["Trial"]):
    def brief(self) -> Self:
        """With just the `score` of the measures, and what `status` needs of the run."""
        of_run = ("status", "error", "mimics", "generations_done", "generations_planned")
        columns = ("study", "cell", "number", "error", *(f"run__{name}" for name in of_run))
        score = Cast(KT("measures__score"), models.FloatField())
        return self.select_related("run").only(*columns).annotate(score=score)

    def pending(self) -> Self:
        return self.filter(measures__isnull=True, error="").exclude(run__status__in=_RUN_LOST)

    def extended(self) -> Self:
        """Those whose runs have been taken further since they were measured."""
        measured = self.filter(measures__isnull=False, run__isnull=False)
        then = Cast(KT("measures__games"), models.BigIntegerField())
        return measured.alias(then=then).exclude(run__status=Status.FINISHED, run__games=models.F("then"))

    def unstarted(self) -> Self:
        return self.pending().filter(run=None)

    def unmeasured(self) -> Self:
        return self.pending().filter(run__status=Status.FINISHED)

    def failed(self) -> Self:
        return self.filter(~models.Q(error="") | models.Q(run__status__in=_RUN_LOST), measures__isnull=True)


class Trial(models.Model):
    """One run of one cell."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="trials")
    cell = models.PositiveSmallIntegerField(help_text="A position in the design's cells.")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    run = models.OneToOneField("runs.Run", models.SET_NULL, null=True, related_name="trial")
    measures = models.JSONField(null=True)
    error = models.TextField(blank=True, help_text="Why it could not be started or measured.")

    objects = TrialQuerySet.as_manager()
    score: float | None

    class Meta:
        ordering = ["number", "cell"]  # Every cell has its first result before any has its second.
        constraints = [models.UniqueConstraint(fields=["study", "cell", "number"], name="one_trial_a_place")]

    def __str__(self) -> str:
        return f"Trial {self.number} of cell {self.cell}"

    @property
    def fault(self) -> str:
        """Why a `brief` trial failed, if it did."""
        if self.score is None and self.run and self.run.status in _RUN_LOST:
            return self.run.error or "Its run was cancelled."
        return self.error

    @property
    def status(self) -> str:
        """Of a `brief` trial."""
        if self.score is not None:
            return "finished"
        if self.fault or not self.run:
            return "failed" if self.fault else "waiting"
        return "paused" if self.run.status == Status.PAUSED else "running"
