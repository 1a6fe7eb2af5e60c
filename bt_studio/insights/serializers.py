from typing import Any, get_args

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bt_studio.insights.services import DEFAULT_SECONDS, MOST_SECONDS
from bt_studio.trees.serializers import GameField, TreeField
from evolution.insights.front import Origin
from simulation.chance import MAX_SEED
from simulation.schema import Json
from simulation.trees import parse_text, to_json

_LARGEST_ID = 2**53


def _id_field(help: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=_LARGEST_ID, allow_null=True, default=None, help_text=help
    )


@extend_schema_field({"type": "object"})
class _DocumentField(serializers.ReadOnlyField):
    """A tree's JSON form, from its text."""

    def to_representation(self, value: str) -> Json:
        return to_json(parse_text(value))


class NewSimplificationSerializer(serializers.Serializer[Any]):
    game = GameField()
    tree = TreeField()
    settings = serializers.DictField(default=dict, help_text="The game's.")


class SimplificationSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    tree = _DocumentField(source="text")
    size = serializers.IntegerField()
    original_size = serializers.IntegerField()


class SubjectSerializer(serializers.Serializer[Any]):
    run = _id_field("Play under this run's rules, against its opponents, on its test maps if it has any.")
    generation = _id_field("With a run. Default: its latest.")
    tree = TreeField(allow_null=True, default=None, help_text="Default: that generation's best.")
    game = GameField(allow_null=True, default=None, help_text="Without a run.")
    opponent = serializers.CharField(allow_null=True, default=None, help_text="Without a run.")
    settings = serializers.DictField(default=dict, help_text="The game's, without a run.")
    map_set = _id_field("Without a run. Default: the built-in maps.")
    project = _id_field("Without a run. Default: the one that you work in.")
    seed = serializers.IntegerField(
        min_value=0, max_value=MAX_SEED, allow_null=True, default=None, help_text="Default: the run's, or 0."
    )


class NewAnalysisSerializer(SubjectSerializer):
    seconds = serializers.IntegerField(
        min_value=1,
        max_value=MOST_SECONDS,
        default=DEFAULT_SECONDS,
        help_text="About the longest to play for.",
    )


class NewViewingSerializer(SubjectSerializer):
    name = serializers.CharField(max_length=100, help_text="The recording's.")


class ViewingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The recording's.")
    url = serializers.CharField(source="get_absolute_url")


class EstimateSerializer(serializers.Serializer[Any]):
    mean = serializers.FloatField()
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="95%. Null if too few games were played."
    )


class BranchWorthSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="Its top node's position in the tree, from 0.")
    depth = serializers.IntegerField(help_text="How many branches it lies within.")
    title = serializers.CharField()
    size = serializers.IntegerField()
    loss = EstimateSerializer(help_text="The score lost without it.")
    games_changed = serializers.IntegerField()
    moot = serializers.BooleanField(help_text="Whether the tree provably plays alike without it.")


class _CountedSerializer(serializers.Serializer[Any]):
    distinct = serializers.IntegerField(help_text="The tree's games, with repeats counted once.")
    repeats = serializers.IntegerField(help_text="The rest, in which a new seed made no difference.")


class WorthSerializer(_CountedSerializer):
    text = serializers.CharField()
    tree = _DocumentField(source="text")
    games = serializers.IntegerField(help_text="Played by the tree, and again without each branch.")
    score = EstimateSerializer()
    branches = BranchWorthSerializer(many=True)
    left_out = serializers.IntegerField(help_text="Branches that were not measured.")


class FrontPointSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    tree = _DocumentField(source="text")
    size = serializers.IntegerField()
    origin = serializers.CharField(help_text=f"One of {', '.join(get_args(Origin))}.")
    generation = serializers.IntegerField(allow_null=True, help_text="An individual's.")
    score = EstimateSerializer()
    games = serializers.IntegerField(help_text="Those that `score` and `wins` are of.")
    wins = serializers.IntegerField(allow_null=True)
    change = EstimateSerializer(help_text="Its score less the original's.")
    on_front = serializers.BooleanField(help_text="Whether it outscores every smaller tree here.")


class FrontSerializer(_CountedSerializer):
    games = serializers.IntegerField(help_text="Played by each tree.")
    unseen = serializers.BooleanField(help_text="Whether the games had no part in choosing the trees.")
    points = FrontPointSerializer(many=True)
    left_out = serializers.IntegerField(help_text="Trees that there was no time to score.")
