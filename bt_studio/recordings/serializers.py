from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bt_studio.projects.rest import ProjectField
from bt_studio.recordings.copies import earlier_copy
from bt_studio.recordings.files import MAX_FILES_AN_UPLOAD
from bt_studio.recordings.models import Recording, Timeline
from simulation.chance import MAX_SEED
from simulation.schema import Json


class RecordingSerializer(serializers.ModelSerializer[Recording]):
    page = serializers.CharField(source="get_absolute_url", read_only=True, help_text="Its replay's path.")

    class Meta:
        model = Recording
        read_only_fields = ["id", "project", "game", "players", "ticks", "score", "winner", "created_at"]
        fields = [*read_only_fields, "name", "page"]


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
