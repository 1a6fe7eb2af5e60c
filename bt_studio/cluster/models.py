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


class Share(models.Model):
    """Some games of a run's generation, offered by its holder to workers with nothing to do."""

    run_id = models.BigIntegerField()
    lease = models.UUIDField()
    game = models.CharField(max_length=100)
    is_taken = models.BooleanField(default=False)
    outcomes = models.BinaryField(null=True)
    parcel = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Share {self.pk}"

    def take(self) -> bool:
        return bool(Share.objects.filter(pk=self.pk, is_taken=False).update(is_taken=True))
