import gzip
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.urls import reverse

if TYPE_CHECKING:
    from simulation.live.script import Script


class LiveGame(models.Model):
    """What it takes to go on with a person's game. Its id is that of the recording that it keeps writing."""

    recording = models.OneToOneField(
        "recordings.Recording", models.CASCADE, primary_key=True, related_name="live_game"
    )
    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="live_games")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    side = models.PositiveSmallIntegerField(help_text="The player's: 1 or 2.")
    packed = models.BinaryField(help_text="The script's JSON, gzipped.")
    tick = models.PositiveIntegerField(help_text="Where the player stands, which a rewind moves back.")
    over = models.BooleanField(default=False)
    holder = models.UUIDField(null=True, help_text="The one connection that may save the game.")
    wanted = models.BooleanField(default=False, help_text="Another connection waits for the holder's save.")
    played_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-played_at"]

    def __str__(self) -> str:
        return str(self.recording)

    def get_absolute_url(self) -> str:
        return reverse("play:detail", args=[self.pk])

    @classmethod
    def unbinned(cls) -> models.QuerySet[Self]:
        return cls.objects.filter(recording__binned_at=None)

    @staticmethod
    def pack(script: "Script") -> bytes:
        return gzip.compress(script.model_dump_json().encode(), compresslevel=1)

    def script(self) -> "Script":
        from simulation.live.script import Script

        return Script.model_validate_json(gzip.decompress(self.packed))
