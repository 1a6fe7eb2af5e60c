from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bt_studio.projects.rest import ProjectField
from bt_studio.recordings.copies import earlier_copy
from bt_studio.recordings.files import MAX_FILES_AN_UPLOAD
from bt_studio.recordings.models import Recording, Timeline
from bt_studio.recordings.players import name_player
from simulation.chance import MAX_SEED
from simulation.files import MAX_MAP_FILES
from simulation.schema import Json


def _check_side(attrs: dict[str, Any]) -> dict[str, Any]:
    if attrs.get("side") and not attrs.get("player"):
        raise serializers.ValidationError({"player": "Give the name of whoever played that side."})
    return attrs


class RecordingSerializer(serializers.ModelSerializer[Recording]):
    page = serializers.CharField(source="get_absolute_url", read_only=True, help_text="Its replay's path.")
    player = serializers.CharField(
        max_length=255, required=False, help_text="The name of whoever played `side`."
    )
    side = serializers.IntegerField(
        min_value=1, max_value=2, required=False, help_text="The person's, which is mimicked by default."
    )

    class Meta:
        model = Recording
        read_only_fields = [
            *("id", "project", "game", "players", "action_counts", "map_name"),
            *("ticks", "score", "winner", "created_at"),
        ]
        fields = [*read_only_fields, "name", "player", "side", "page"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return _check_side(attrs)

    def update(self, instance: Recording, validated_data: dict[str, Any]) -> Recording:
        """It writes only what was asked, since a live game may be saving the rest."""
        row = Recording.with_binned.filter(pk=instance.pk)
        player, side = validated_data.get("player"), validated_data.get("side")
        if player and (player, side or instance.side) != (instance.player, instance.side):
            name_player(instance.pk, player, side)
        if "name" in validated_data:
            row.update(name=validated_data["name"])
        return row.defer("packed").get()


class TimelineSerializer(serializers.ModelSerializer[Timeline]):
    snapshots = serializers.SerializerMethodField(help_text="One row a snapshot, one column a feature.")

    class Meta:
        model = Timeline
        fields = ["player", "features", "ticks_per_snapshot", "snapshots"]

    def get_snapshots(self, timeline: Timeline) -> list[list[float]]:
        rows: list[list[float]] = timeline.snapshots.tolist()
        return rows


class RecordingUploadSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False, max_length=MAX_FILES_AN_UPLOAD
    )
    map_set = serializers.IntegerField(
        default=None, allow_null=True, help_text="For formats that do not carry their maps."
    )
    game = serializers.CharField(default="", allow_blank=True, help_text="Or else this game's built-in maps.")
    map = serializers.CharField(
        default="", allow_blank=True, help_text="One map, by name: of `map_set`, or else a built-in one."
    )
    seed = serializers.IntegerField(
        default=0, min_value=0, max_value=MAX_SEED, help_text="For files that do not give their own."
    )
    player = serializers.CharField(
        max_length=255, default="", allow_blank=True, help_text="Who played them all."
    )
    side = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=2,
        help_text="By default, the person's, or else 1.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return _check_side(attrs)


class FilesSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False, max_length=MAX_MAP_FILES
    )


class KeptMapsSerializer(serializers.Serializer[Any]):
    offer = serializers.DictField(
        allow_null=True, help_text="The set's name as `label`, its id as `value`, and its `maps`."
    )
    files = serializers.ListField(child=serializers.CharField(), help_text="Those that held maps.")


class DownloadSerializer(serializers.Serializer[Any]):
    form = serializers.ChoiceField(["json", "actions", "timeline"], default="json")
    player = serializers.IntegerField(default=1, min_value=1, max_value=2, help_text="Whose timeline.")


class ExampleSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField(read_only=True)


class AddExampleSerializer(ExampleSerializer):
    project = ProjectField()


class StoredSerializer(RecordingSerializer):
    earlier_copy = serializers.SerializerMethodField(
        help_text="The same game, if the project had it already."
    )

    class Meta(RecordingSerializer.Meta):
        fields = [*RecordingSerializer.Meta.fields, "earlier_copy"]

    @extend_schema_field(RecordingSerializer(allow_null=True))
    def get_earlier_copy(self, recording: Recording) -> Json:
        copy = earlier_copy(recording)
        return copy and RecordingSerializer(copy).data


class RefusalSerializer(serializers.Serializer[Any]):
    file = serializers.CharField()
    message = serializers.CharField()


class UploadReportSerializer(serializers.Serializer[Any]):
    stored = StoredSerializer(many=True)
    refused = RefusalSerializer(many=True)


class TreeChoiceSerializer(serializers.Serializer[Any]):
    """A tree, by one of `run`, `tree_version` and `tree`, and what it plays against."""

    run = serializers.IntegerField(required=False, help_text="For an individual, under the run's rules.")
    generation = serializers.IntegerField(required=False, help_text="From 1. By default, the latest.")
    individual = serializers.IntegerField(required=False, help_text="From 1. By default, the fittest.")
    tree_version = serializers.IntegerField(required=False, help_text="The id of a library tree's version.")
    tree = serializers.CharField(required=False, help_text="The name of one of `game`'s built-in trees.")
    game = serializers.CharField(required=False)
    project = serializers.IntegerField(required=False, help_text="For a built-in tree.")
    opponent = serializers.CharField(required=False, help_text="A name, or a library tree's `version:ID`.")
    map_set = serializers.IntegerField(required=False)
    side = serializers.IntegerField(required=False, help_text="The player that the tree is. By default, 1.")


class PlaySerializer(TreeChoiceSerializer):
    seed = serializers.IntegerField(required=False, help_text="By default, 1.")
    map = serializers.CharField(required=False, help_text="The name of the map to start on.")
    name = serializers.CharField(required=False, max_length=255)
