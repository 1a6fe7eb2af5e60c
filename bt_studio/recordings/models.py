import gzip
import zlib
from typing import TYPE_CHECKING, Any, Self

from django.conf import settings
from django.db import models
from django.dispatch import receiver
from django.urls import reverse

from bt_studio.core.binning import Binnable
from bt_studio.recordings.summary import LONGEST_MAP_NAME, summary

# The library takes a while to import, so methods import it, sparing commands that never need it.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from simulation.recording import Recording as Document
    from simulation.replay import Replay

_SNAPSHOT_VALUE = "<f8"


class Recording(Binnable):
    """A verified game. `packed` is the whole of it; the other fields repeat what lists show."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="recordings")
    name = models.CharField(max_length=255)
    game = models.CharField(max_length=100)
    players = models.JSONField(help_text="The name and kind of each player.")
    action_counts = models.JSONField(default=list, help_text="How many actions each player gave.")
    map_name = models.CharField(
        max_length=LONGEST_MAP_NAME, default="", help_text="Of its map, or its first and last."
    )
    ticks = models.PositiveIntegerField()
    score = models.FloatField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="1, 2, or 0 for a draw.")
    packed = models.BinaryField(help_text="The recording's JSON, gzipped.")
    fingerprint = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="The same for all recordings of the same play."
    )
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("recordings:detail", args=[self.pk])

    @property
    def side(self) -> int:
        """The person's, or else the one to mimic by default."""
        from simulation.identity import likeliest_side

        kinds = [each["kind"] for each in self.players]
        return likeliest_side(self.game, list(zip(kinds, self.action_counts, strict=True)))

    @property
    def player(self) -> str:
        return str(self.players[self.side - 1]["name"])

    @property
    def is_empty(self) -> bool:
        return not self.action_counts[self.side - 1]

    def document(self) -> "Document":
        from simulation.recording import Recording as Document

        return Document.model_validate_json(gzip.decompress(self.packed))


@receiver(models.signals.pre_save, sender=Recording)
def _summarise(instance: Recording, **_: Any) -> None:
    """For a row from an archive or a backup that is older than some of the columns."""
    if not instance.action_counts:
        for name, value in summary(instance.document()).items():
            setattr(instance, name, value)


class Timeline(models.Model):
    """One player's snapshots through a recording: a row of features every few ticks."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="timelines")
    player = models.PositiveSmallIntegerField()
    features = models.JSONField(help_text="The name of each column.")
    ticks_per_snapshot = models.PositiveIntegerField()
    packed = models.BinaryField()

    class Meta:
        ordering = ["player"]
        constraints = [models.UniqueConstraint(fields=["recording", "player"], name="one_timeline_a_player")]

    def __str__(self) -> str:
        return f"Player {self.player} in {self.recording}"

    @classmethod
    def of(cls, replay: "Replay", player: int) -> Self:
        return cls(
            player=player,
            features=list(replay.game.features),
            ticks_per_snapshot=replay.game.ticks_per_snapshot,
            packed=cls.pack(replay.timeline(player)),
        )

    @staticmethod
    def pack(snapshots: "NDArray[np.float64]") -> bytes:
        return zlib.compress(snapshots.astype(_SNAPSHOT_VALUE).tobytes())

    @property
    def snapshots(self) -> "NDArray[np.float64]":
        import numpy as np

        return np.frombuffer(zlib.decompress(self.packed), _SNAPSHOT_VALUE).reshape(-1, len(self.features))
