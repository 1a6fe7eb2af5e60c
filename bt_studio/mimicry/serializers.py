from typing import Any

from rest_framework import serializers

from bt_studio.projects.rest import ProjectField
from bt_studio.runs.serializers import RunSerializer
from evolution.gameplays import MAX_SOURCES
from simulation.chance import MAX_SEED
from simulation.errors import unknown

_ORIGINS = ("recording", "example", "timeline")
_TREE_HELP = "The name of a built-in tree, or a library tree's `version:ID`."


class StartedSerializer(RunSerializer):
    page = serializers.CharField(source="get_absolute_url", help_text="Its page's path.")

    class Meta(RunSerializer.Meta):
        fields = [*RunSerializer.Meta.fields, "page"]


class SourceSerializer(serializers.Serializer[Any]):
    """One gameplay, by one of `recording`, `example` and `timeline`."""

    recording = serializers.IntegerField(min_value=0, max_value=2**53, required=False)
    example = serializers.CharField(required=False, help_text="The name of a recording that a game ships.")
    timeline = serializers.CharField(required=False, trim_whitespace=False, help_text="A CSV's text.")
    name = serializers.CharField(max_length=255, required=False)
    side = serializers.IntegerField(
        min_value=1,
        max_value=2,
        allow_null=True,
        default=None,
        help_text="The player to mimic. Default: the human one.",
    )
    held_out = serializers.BooleanField(
        allow_null=True,
        default=None,
        help_text="Whether it only tests the result. If none says, the last quarter of 3 or more do.",
    )

    def to_internal_value(self, data: Any) -> Any:
        checked = super().to_internal_value(data)
        for name in data:
            if name not in self.fields:
                raise serializers.ValidationError({name: [unknown("field", name, self.fields)]})
        return checked

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if sum(origin in attrs for origin in _ORIGINS) != 1:
            raise serializers.ValidationError("give one of recording, example and timeline")
        return attrs


class NewTuningSerializer(serializers.Serializer[Any]):
    project = ProjectField()
    name = serializers.CharField(max_length=100, allow_blank=True, default="")
    game = serializers.CharField()
    tree = serializers.CharField(allow_null=True, default=None, help_text=_TREE_HELP)
    method = serializers.CharField(allow_null=True, default=None)
    opponent = serializers.CharField(allow_null=True, default=None, help_text="A bot, or as for `tree`.")
    map_set = serializers.IntegerField(allow_null=True, default=None, help_text="Default: the built-in maps.")
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=0)
    settings = serializers.DictField(default=dict)
    limits = serializers.DictField(
        child=serializers.CharField(),
        default=dict,
        help_text="By parameter: one value to fix it at, `LOW..HIGH`, or choices with commas between.",
    )


class NewMimicSerializer(NewTuningSerializer):
    """Without an opponent, the tree meets the recorded one."""

    game = serializers.CharField(allow_null=True, default=None, help_text="Needed only for timelines.")
    sources = serializers.ListField(child=SourceSerializer(), min_length=1, max_length=MAX_SOURCES)
    objective = serializers.CharField(
        allow_null=True, default=None, help_text="agreement or likeness. Default: agreement where it can be."
    )
    ghost = serializers.CharField(
        allow_null=True, default=None, help_text="A name under which the result joins the library."
    )
    tempo = serializers.BooleanField(
        allow_null=True, default=None, help_text="Whether to fit the player's delays. Default: for a ghost."
    )


class TimelineFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)
    game = serializers.CharField()
