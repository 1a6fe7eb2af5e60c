import gzip
from typing import TYPE_CHECKING

from django.db import models

# The library takes a while to import, so methods import it, sparing commands that never need it.
if TYPE_CHECKING:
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
