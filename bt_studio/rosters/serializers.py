from typing import Any

from rest_framework import serializers

from bt_studio.runs.serializers import NewRunSerializer
from evolution.rosters.choosing import MAX_ROSTER


class NewRosterSerializer(NewRunSerializer):
    method = None  # type: ignore[assignment]
    features = serializers.ListField(
        child=serializers.CharField(max_length=200),
        default=list,
        help_text="Up to two: the game's, or formulas. Each may end in `=LOW..HIGH`.",
    )


class WhichGameSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()


class FeatureSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    is_share = serializers.BooleanField()
    span = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="Its usual range."
    )


class MapAxisSerializer(serializers.Serializer[Any]):
    cells = serializers.IntegerField()
    low = serializers.FloatField()
    high = serializers.FloatField(help_text="A value beyond an end counts in the cell at that end.")


class RosterBotSerializer(serializers.Serializer[Any]):
    individual = serializers.IntegerField(help_text="Its number in the generation.")
    cell = serializers.ListField(child=serializers.IntegerField(), help_text="Across and up, from 0.")
    name = serializers.CharField()
    description = serializers.CharField()
    strength = serializers.FloatField()
    features = serializers.DictField(child=serializers.FloatField())
    games = serializers.IntegerField(help_text="That its figures come from.")
    stays = serializers.BooleanField(allow_null=True, help_text="In or beside its cell, in unseen games.")
    size = serializers.IntegerField()
    key = serializers.CharField(help_text="A checksum of its tree.")


class RosterSerializer(serializers.Serializer[Any]):
    bots = RosterBotSerializer(many=True)
    notices = serializers.ListField(child=serializers.CharField())
    generation = serializers.IntegerField()


class PersonalitiesSerializer(RosterSerializer):
    features = FeatureSerializer(many=True, source="map.traits", help_text="The first two are the axes'.")
    axes = MapAxisSerializer(many=True, source="map.axes")
    is_win_rate = serializers.BooleanField(source="map.is_win_rate", help_text="Else a strength is a score.")
    is_tested = serializers.BooleanField(help_text="Whether the figures come from unseen games.")
    summary = serializers.CharField()
    generation = serializers.IntegerField(source="number")


class WhichMapSerializer(serializers.Serializer[Any]):
    generation = serializers.IntegerField(min_value=1, default=None, help_text="By default, the latest.")


class WishSerializer(WhichMapSerializer):
    size = serializers.IntegerField(
        min_value=1, max_value=MAX_ROSTER, required=False, help_text="Default: 6."
    )
    strength = serializers.CharField(required=False, help_text="A share of wins, a score, or `same`.")


class BotPlaceSerializer(serializers.Serializer[Any]):
    generation = serializers.IntegerField(min_value=1)
    individual = serializers.IntegerField(min_value=1)


class KeptBotsSerializer(serializers.Serializer[Any]):
    bots = serializers.ListField(child=BotPlaceSerializer(), min_length=1, max_length=MAX_ROSTER)


class SavedBotSerializer(serializers.Serializer[Any]):
    tree = serializers.IntegerField(source="named_tree_id")
    version = serializers.IntegerField(source="pk")
    name = serializers.CharField(source="named_tree.name")
