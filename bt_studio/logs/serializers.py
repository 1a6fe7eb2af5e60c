from typing import Any

from rest_framework import serializers

from bt_studio.logs.models import Log
from bt_studio.projects.rest import ProjectField
from evolution.logs.reading import Choices
from evolution.logs.report import LogReport
from simulation.schema import Json


class LogSerializer(serializers.ModelSerializer[Log]):
    status = serializers.CharField(read_only=True, help_text="draft, learning, finished or failed.")
    page = serializers.CharField(source="get_absolute_url", read_only=True)
    tree = serializers.IntegerField(
        source="tree_id", read_only=True, allow_null=True, help_text="Its tree in the library."
    )
    similarity = serializers.FloatField(
        source="report.result.agreement", read_only=True, allow_null=True, help_text="The held-out agreement."
    )

    class Meta:
        model = Log
        read_only_fields = ["project", "done", "error", "version", "choices"]
        fields = ["id", "name", "status", "page", "created_at", "tree", "similarity", *read_only_fields]


class LogDetailSerializer(LogSerializer):
    result = serializers.SerializerMethodField(help_text="As `bt-studio mimic --json` has it, once finished.")

    class Meta(LogSerializer.Meta):
        read_only_fields = [*LogSerializer.Meta.read_only_fields, "preview"]
        fields = [*LogSerializer.Meta.fields, "preview", "result"]

    def get_result(self, log: Log) -> dict[str, Json] | None:
        return LogReport.checked(log.report).summary() if log.report else None


class LogChoicesSerializer(serializers.Serializer[Any]):
    """A column is given by its name, or by its number from 1."""

    action = serializers.CharField(help_text="The column to learn.")
    episode = serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="Empty for none. By default, by its name.",
    )
    ignore = serializers.ListField(child=serializers.CharField(), required=False)
    rename = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="From old to new."
    )
    rules = serializers.IntegerField(
        required=False, help_text=f"The most rules: {Choices.model_fields['rules'].default} by default."
    )
    seed = serializers.IntegerField(required=False)


class NewLogSerializer(LogChoicesSerializer):
    project = ProjectField()
    file = serializers.FileField(help_text="A table, plain or gzipped.")
    name = serializers.CharField(max_length=100, allow_blank=True, default="")
    action = serializers.CharField(
        required=False, help_text="The column to learn. Without it, nothing starts."
    )
    rename = serializers.JSONField(required=False, help_text="A JSON object, from old to new.")  # type: ignore[assignment]


class LogRowSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(help_text="In the file.")
    cells = serializers.ListField(help_text="One for each of `columns`.")
    action = serializers.JSONField(help_text="The log's.")
    chosen = serializers.JSONField(help_text="The tree's.")
    agrees = serializers.BooleanField()
    route = serializers.IntegerField(help_text="An index of `routes`.")


class LogRowsSerializer(serializers.Serializer[Any]):
    columns = serializers.ListField(child=serializers.CharField(), help_text="Those that the tree reads.")
    routes = serializers.ListField(help_text="Lists of the nodes that ran: a number, and 0 for success or 1.")
    rows = LogRowSerializer(many=True)
