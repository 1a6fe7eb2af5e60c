"""What workers keep between them. None of it is worth a backup, so rows are named by plain numbers."""

from django.db import models


class Rules(models.Model):
    """The rules that the studio plays a game by. `serve` declares them."""

    game = models.CharField(max_length=100, primary_key=True)
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.game


class Lead(models.Model):
    """The workers' time that a project has had beyond the projects that waited beside it."""

    project_id = models.BigIntegerField(primary_key=True)
    seconds = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Project {self.project_id}"


class Batch(models.Model):
    """Some games of a run: `work` that is offered to idle workers, or outcomes kept between two slices."""

    run_id = models.BigIntegerField(db_index=True)
    game = models.CharField(max_length=100, blank=True)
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
