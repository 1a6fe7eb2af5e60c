from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models

from bt_studio.core.binning import OUTSIDE_THE_BIN, Binnable

# The library takes a while to import, so methods import it, sparing commands that never need it.
if TYPE_CHECKING:
    from simulation.files import MapFile


class MapSet(Binnable):
    """A named list of maps that one game has accepted. Runs and recordings keep copies of the files."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="map_sets")
    game = models.CharField(max_length=100)
    name = models.CharField(max_length=100)
    files = models.JSONField(help_text="The name and text of each map, in playing order.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["game", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "game", "name"], condition=OUTSIDE_THE_BIN, name="one_map_set_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def maps(self) -> tuple["MapFile", ...]:
        from simulation.files import MapFile

        return tuple(MapFile(**file) for file in self.files)
