"""The bin, repeats and comparisons as the API shows them."""

from typing import Any

from rest_framework import serializers

from bt_studio.history.distributions import USUAL_GAMES
from bt_studio.projects.rest import ProjectField
from bt_studio.runs.listing import MOST_COMPARED
from bt_studio.runs.serializers import CoverageSerializer
from bt_studio.trees.serializers import DiffLineSerializer, ScoresSerializer, TreeField, TreeTextField
from evolution.draws import HELD_OUT_GAMES
from evolution.rivals import MAX_RIVALS
from simulation.chance import MAX_SEED


class BinnedSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(
        source="binned_kind", help_text="Such as run, tree, recording, map-set, arena or study."
    )
    id = serializers.IntegerField()
    name = serializers.CharField()
    project = serializers.IntegerField()
    binned_at = serializers.DateTimeField()
    binned_by = serializers.CharField(source="by", allow_null=True)


class RestoredSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="A new one, if the old has been taken meanwhile.")


class EmptyingSerializer(serializers.Serializer[Any]):
    project = ProjectField()


class EmptiedSerializer(serializers.Serializer[Any]):
    deleted = serializers.IntegerField()


class AgainSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=100, allow_blank=True, default="")
    ghost = serializers.CharField(
        allow_null=True, default=None, help_text="The ghost player to make. Default: the old run's, if any."
    )
    method = serializers.CharField(allow_null=True, default=None)
    opponent = serializers.CharField(allow_null=True, default=None)
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, allow_null=True, default=None)
    settings = serializers.DictField(
        default=dict, help_text="Those to change. Null turns a limit or rule off."
    )
    generation = serializers.IntegerField(
        min_value=1, allow_null=True, default=None, help_text="To fork from: its trees start the new run."
    )


class ComparisonQuerySerializer(serializers.Serializer[Any]):
    runs = serializers.CharField(
        max_length=1_000,
        help_text=f"Up to {MOST_COMPARED} ids, with commas between. The first is the reference.",
    )


class ScoresQuerySerializer(ComparisonQuerySerializer):
    games = serializers.IntegerField(min_value=MAX_RIVALS, max_value=HELD_OUT_GAMES, default=USUAL_GAMES)


class ComparedRunSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="run.pk")
    name = serializers.CharField(source="run.name")
    game = serializers.CharField(source="run.game")
    score = serializers.FloatField(source="run.score", allow_null=True)
    comparable = serializers.SerializerMethodField()
    obstacles = serializers.ListField(child=serializers.CharField(), help_text="Why it is not comparable.")
    curve = serializers.DictField(child=serializers.ListField(), help_text="Games and seconds are totals.")
    tree = TreeField(allow_null=True)
    text = TreeTextField(source="tree", allow_null=True)
    changes = DiffLineSerializer(many=True, allow_null=True, help_text="Against the reference's tree.")

    def get_comparable(self, side: Any) -> bool:
        return not side["obstacles"]


class DifferenceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    values = serializers.ListField(help_text="For each run; null where it has no such setting.")


class SharedSubtreeSerializer(serializers.Serializer[Any]):
    tree = TreeField()
    text = TreeTextField(source="tree")
    runs = serializers.ListField(child=serializers.IntegerField())


class ComparisonSerializer(serializers.Serializer[Any]):
    runs = ComparedRunSerializer(many=True)
    differences = DifferenceSerializer(many=True)
    shared_subtrees = SharedSubtreeSerializer(many=True)


class GapSerializer(serializers.Serializer[Any]):
    mean = serializers.FloatField()
    low = serializers.FloatField(help_text="Of the 95% interval.")
    high = serializers.FloatField()


class DistributionSerializer(serializers.Serializer[Any]):
    run = serializers.IntegerField()
    summary = ScoresSerializer()
    scores = serializers.ListField(
        child=serializers.FloatField(), help_text="In the order of the seeds. Repeats count as in `summary`."
    )
    coverage = CoverageSerializer()
    games_text = serializers.CharField(source="coverage.text")
    gap = GapSerializer(allow_null=True, help_text="To a comparable reference, given 30 distinct games.")


class DistributionsSerializer(serializers.Serializer[Any]):
    runs = DistributionSerializer(many=True)
