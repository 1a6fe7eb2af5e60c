from django.db import models


class Analysis(models.Model):
    """A result that took games to find, kept so that asking again takes none."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="analyses")
    digest = models.CharField(max_length=64, db_index=True, help_text="Of all that was asked.")
    result = models.JSONField()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return self.digest
