from typing import Any

from rest_framework import serializers

from evolution.spec import WEAKNESS_GAMES
from simulation.chance import MAX_SEED


def _figures(help_text: str = "") -> serializers.DictField:
    return serializers.DictField(child=serializers.FloatField(), help_text=help_text)


def _id(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**53, required=False, help_text=help_text)


class LeagueMemberSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField(help_text="fixed, champion or counter.")
    joined = serializers.IntegerField(help_text="The generation after which it did.")
    text = serializers.CharField(source="tree", allow_null=True, help_text="Null for a built-in player.")


class LeagueReviewSerializer(serializers.Serializer[Any]):
    generation = serializers.IntegerField()
    shares = _figures("How often the result plays as each member.")
    payoffs = _figures("The result's, against each fixed opponent.")
    worst = serializers.FloatField(help_text="Its lowest against any member.")
    countered = serializers.FloatField(
        allow_null=True, help_text="The last result's, against the counter-bot evolved to beat it."
    )
    opponents = serializers.ListField(child=serializers.CharField(), help_text="Of the next champion.")


class LeagueSerializer(serializers.Serializer[Any]):
    by_wins = serializers.BooleanField(help_text="A payoff is the share won, or else the mean score.")
    members = LeagueMemberSerializer(many=True)
    table = serializers.DictField(child=_figures(), help_text="Evolved members' payoffs, by opponent.")
    reviews = LeagueReviewSerializer(many=True)


class LevelSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="From 1, the easiest.")
    target = serializers.FloatField()
    reached = serializers.FloatField(help_text="In unseen games.")
    is_met = serializers.BooleanField()
    games = serializers.IntegerField()
    score = serializers.FloatField()
    ticks = serializers.FloatField(help_text="A game's mean length.")
    activity = serializers.FloatField(help_text="Its actions a tick, as a share of the baseline's.")
    lapses = serializers.FloatField(help_text="The share of ticks that it lets pass.")
    text = serializers.CharField(source="tree")
    tree_version = serializers.IntegerField(source="version.pk", allow_null=True, help_text="Once saved.")


class LadderSerializer(serializers.Serializer[Any]):
    measure = serializers.CharField(allow_null=True, help_text="win_rate or score.")
    levels = LevelSerializer(many=True)
    misses = serializers.ListField(child=serializers.CharField(), help_text="A line for each target missed.")


class NewWeaknessSerializer(serializers.Serializer[Any]):
    run = _id("Its result.")
    library_tree = _id("Its latest version.")
    tree_version = _id("One version of a library tree.")
    game = serializers.CharField(required=False, help_text="For a built-in tree.")
    tree = serializers.CharField(required=False, help_text="The name of a built-in tree.")
    project = _id("For a built-in tree. Default: the current one.")
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=0)
    settings = serializers.DictField(default=dict, help_text=f"A run's. max_games is {WEAKNESS_GAMES:,}.")


class WeaknessSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="Unseen ones.")
    wins = serializers.IntegerField(help_text="The counter-bot's.")
    replay = serializers.CharField(allow_null=True, help_text="The page of a game that it wins.")
