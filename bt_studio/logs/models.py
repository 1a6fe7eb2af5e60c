from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from bt_studio.cluster.models import Claimable
from bt_studio.core.binning import Binnable


class LogStatus(models.TextChoices):
    DRAFT = "draft", "Columns to choose"
    LEARNING = "learning"
    FINISHED = "finished"
    FAILED = "failed"


class Log(Binnable, Claimable):
    """A file, and what was last learnt from it. It has no game, and so is not a run."""

    task_name = "learn_log"

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="logs")
    name = models.CharField(max_length=100)
    game = models.CharField(max_length=100, blank=True, help_text="Empty, so that any worker takes it.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=LogStatus, default=LogStatus.DRAFT)
    done = models.FloatField(default=0, help_text="The share of the learning, from 0 to 1.")
    doing = models.CharField(max_length=100, blank=True)
    error = models.TextField(blank=True)
    version = models.ForeignKey(
        "trees.TreeVersion", models.SET_NULL, null=True, related_name="logs", help_text="The latest tree."
    )
    choices = models.JSONField(
        null=True, help_text="The action, episode and other choices, once they are made."
    )
    report = models.JSONField(null=True, help_text="The tree and its figures, when it is finished.")
    preview = models.JSONField(help_text="The columns, with their kinds and first cells.")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("logs:detail", args=[self.pk])

    @classmethod
    def for_workers(cls) -> models.QuerySet["Log"]:
        return cls.objects.filter(status=LogStatus.LEARNING)

    @classmethod
    def stopped_columns(cls) -> dict[str, Any]:
        return cls.free_columns() | {"status": LogStatus.DRAFT}

    @property
    def tree_id(self) -> int | None:
        """Its tree in the library, unless that was deleted."""
        tree = self.version.named_tree if self.version else None
        return tree.pk if tree and not tree.binned_at else None

    def fail(self, cause: str) -> None:
        Log.objects.filter(pk=self.pk).update(status=LogStatus.FAILED, error=cause)

    def before_binning(self) -> None:
        Log.for_workers().filter(pk=self.pk).update(**self.stopped_columns())


class LogPart(models.Model):
    """A few megabytes of a log's file. In the order of their ids, they make a gzip file."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="parts_of_file")
    data = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Part of {self.log}"


class LogRows(models.Model):
    """The first held-out rows, with what the tree did on each."""

    log = models.OneToOneField(Log, models.CASCADE, related_name="shown")
    data = models.JSONField()

    class Meta:
        verbose_name_plural = "log rows"

    def __str__(self) -> str:
        return f"Rows of {self.log}"
