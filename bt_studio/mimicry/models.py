import gzip
from typing import TYPE_CHECKING, Any

from django.db import models
from django.dispatch import receiver

# The library takes a while to import, so methods import it, sparing commands that never need it.
if TYPE_CHECKING:
    from bt_studio.trees.models import TreeVersion
    from simulation.recording import Recording as Document


class SourceGame(models.Model):
    """A run's own copy of a recording that it mimics, which outlives the one in the library."""

    run = models.ForeignKey("runs.Run", models.CASCADE, related_name="source_games")
    number = models.PositiveSmallIntegerField(help_text="Its place among the run's sources, from 1.")
    packed = models.BinaryField(help_text="The recording's JSON, gzipped.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_game_a_source")]

    def __str__(self) -> str:
        return f"Source {self.number} of {self.run}"

    def document(self) -> "Document":
        from simulation.recording import Recording as Document

        return Document.model_validate_json(gzip.decompress(self.packed))


class Ghost(models.Model):
    """The name under which a run's result goes into the library. It outlives the run."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="ghosts")
    run = models.OneToOneField("runs.Run", models.SET_NULL, null=True, related_name="ghost")
    name = models.CharField(max_length=100)
    version = models.ForeignKey("trees.TreeVersion", models.SET_NULL, null=True, related_name="ghosts")
    generation = models.PositiveIntegerField(null=True, help_text="The one that was saved last.")

    def __str__(self) -> str:
        return self.name

    @property
    def kept_version(self) -> "TreeVersion | None":
        """Unless its tree is in the bin."""
        return self.version if self.version and not self.version.named_tree.binned_at else None


@receiver(models.signals.post_delete, sender="runs.Run")
@receiver(models.signals.post_delete, sender="trees.NamedTree")
def _forget_ghosts(**_: Any) -> None:
    Ghost.objects.filter(run=None, version=None).delete()
