from typing import Any

from rest_framework import serializers

from bt_studio.projects.rest import ProjectField
from bt_studio.studies.models import Study, Trial
from bt_studio.studies.services import LONGEST_NAME


class StudySerializer(serializers.ModelSerializer[Study]):
    status = serializers.CharField(
        read_only=True, help_text="running, paused, finished, or failed if any trial has."
    )
    done = serializers.IntegerField(read_only=True, help_text="Runs that have a result.")
    failed = serializers.IntegerField(read_only=True)
    page = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Study
        read_only_fields = ["project", "kind", "game", "runs"]
        fields = ["id", "name", "status", "done", "failed", "page", "created_at", *read_only_fields]


class NewStudySerializer(serializers.Serializer[Any]):
    project = ProjectField()
    name = serializers.CharField(max_length=LONGEST_NAME, allow_blank=True, default="")
    kind = serializers.CharField(default="grid", help_text="hybrid-constraints, mimicry, stop-rules or grid.")
    settings = serializers.DictField(
        default=dict, help_text="`trials`, a preset's `size`, and any setting of the runs."
    )
    opponent = serializers.CharField(
        allow_blank=True, default="", help_text="A name, or several with commas."
    )
    seed = serializers.IntegerField(default=0)
    map_set = serializers.IntegerField(min_value=1, max_value=2**53, allow_null=True, default=None)
    game = serializers.CharField(allow_blank=True, default="", help_text="This and the rest are for a grid.")
    methods = serializers.ListField(child=serializers.CharField(), default=list)
    vary = serializers.DictField(
        child=serializers.ListField(), default=dict, help_text="The values of each setting."
    )
    typed = serializers.DictField(
        child=serializers.CharField(max_length=1_000),
        default=dict,
        help_text="Each setting's values as text, such as `500, 1,500`. One fixes it, and several vary it.",
    )
    map_range = serializers.CharField(max_length=1_000, allow_null=True, default=None, help_text="As `1-50`.")
    test_map_range = serializers.CharField(max_length=1_000, allow_null=True, default=None)


class PlanSerializer(serializers.Serializer[Any]):
    cells = serializers.IntegerField()
    trials = serializers.IntegerField()
    runs = serializers.IntegerField()
    seconds = serializers.FloatField(allow_null=True, help_text="A rough estimate, if there is one to go by.")
    typed = serializers.DictField(child=serializers.ListField(), help_text="The values that were read.")
    leaves = serializers.DictField(child=serializers.ListField(), help_text="Those of each method.")
    leaves_note = serializers.CharField(help_text="Says so if a method lacks the leaves that it has alone.")


class StudyTrialSerializer(serializers.ModelSerializer[Trial]):
    status = serializers.CharField(help_text="waiting, running, paused, finished or failed.")
    score = serializers.FloatField(allow_null=True)
    error = serializers.CharField(source="fault")

    class Meta:
        model = Trial
        fields = ["cell", "number", "status", "run", "score", "error"]


class ReportSerializer(serializers.Serializer[Any]):
    cells = serializers.ListField(
        child=serializers.DictField(), help_text="Each with its mean, sd and scores."
    )
    claims = serializers.ListField(child=serializers.DictField(), help_text="A paper's, with our verdicts.")
    comparisons = serializers.ListField(child=serializers.DictField(), help_text="The significance tests.")
    figures = serializers.ListField(child=serializers.DictField(), help_text="The page's tables and charts.")


class TrialQuerySerializer(serializers.Serializer[Any]):
    cell = serializers.IntegerField(min_value=0, required=False)
    number = serializers.IntegerField(min_value=1, required=False)
