from typing import Any

from rest_framework import serializers

from bt_studio.arena.games import WORDS
from bt_studio.arena.models import Arena
from bt_studio.projects.rest import ProjectField
from evolution.arena.spec import USUAL_STARTS


class ArenaSerializer(serializers.ModelSerializer[Arena]):
    status = serializers.CharField(read_only=True, help_text="playing, finished or failed.")
    page = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Arena
        read_only_fields = ["project", "game", "players", "games", "games_done", "error", "ranking"]
        fields = ["id", "name", "status", "page", "created_at", *read_only_fields]


class NewArenaSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    name = serializers.CharField(max_length=100, allow_blank=True, default="")
    game = serializers.CharField()
    players = serializers.ListField(
        child=serializers.CharField(),
        help_text="Names of built-in trees and opponents, and library trees as `version:ID`.",
    )
    map_set = serializers.IntegerField(min_value=1, max_value=2**53, allow_null=True, default=None)
    map_range = serializers.CharField(max_length=1_000, allow_blank=True, default="", help_text="As `1-50`.")
    seeds = serializers.IntegerField(
        allow_null=True,
        default=None,
        help_text=f"For each map. By default, {USUAL_STARTS} or so in all.",
    )
    seed = serializers.IntegerField(default=0)
    settings = serializers.DictField(default=dict, help_text="The game's.")


class SelectionSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(required=False, help_text="From 1, in the order of entry.")
    opponent = serializers.IntegerField(required=False)
    result = serializers.CharField(required=False, help_text=f"For the player: {', '.join(WORDS.values())}.")


class ArenaGameSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    player = serializers.CharField()
    opponent = serializers.CharField()
    map = serializers.CharField()
    seed = serializers.IntegerField()
    side = serializers.IntegerField(help_text="The player's.")
    result = serializers.CharField(help_text="The player's.")
    ticks = serializers.IntegerField()
    page = serializers.CharField(help_text="Replays this very game.")
