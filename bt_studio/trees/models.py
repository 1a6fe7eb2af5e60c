from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

from bt_studio.core.binning import OUTSIDE_THE_BIN, Binnable


class NamedTree(Binnable):
    """An entry in a project's library. Its content is in its versions."""

    project = models.ForeignKey("projects.Project", models.CASCADE, related_name="trees")
    game = models.CharField(max_length=100, blank=True, help_text="Empty for a tree that belongs to no game.")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["game", "name", "id"]
        verbose_name = "tree"
        constraints = [
            models.UniqueConstraint(
                fields=["project", "game", "name"], condition=OUTSIDE_THE_BIN, name="one_tree_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("trees:detail", args=[self.pk])


class TreeVersion(models.Model):
    """A tree as it was once saved. Never changed."""

    named_tree = models.ForeignKey(NamedTree, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(help_text="From 1.")
    note = models.CharField(max_length=2_000, blank=True)
    size = models.PositiveIntegerField(help_text="The number of nodes.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()
    run = models.ForeignKey(
        "runs.Run",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="That it, or what it was edited from, came from.",
    )
    game_settings = models.JSONField(default=dict, help_text="Those that it was made under.")
    settings_game = models.CharField(max_length=100, blank=True, help_text="The game that they are for.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["named_tree", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"{self.named_tree}, version {self.number}"

    @property
    def played_under(self) -> dict[str, Any]:
        """Its game's settings. A tree that was given to another game has that game's defaults."""
        return dict(self.game_settings) if self.settings_game == self.named_tree.game else {}

    @property
    def own_settings(self) -> dict[str, Any]:
        """Those that are not the game's defaults."""
        if not self.played_under:
            return {}
        from simulation.games import game_class  # Slow to import, and most commands never need it.

        defaults = game_class(self.settings_game).Settings().model_dump(mode="json")
        return {name: value for name, value in self.played_under.items() if value != defaults.get(name)}

    @property
    def settings_text(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in self.own_settings.items())


class Seeding(models.Model):
    """A version that a run started from. The run has its own copy of the text."""

    run = models.ForeignKey("runs.Run", models.CASCADE, related_name="seedings")
    version = models.ForeignKey(TreeVersion, models.CASCADE, related_name="seedings")

    def __str__(self) -> str:
        return str(self.version)
