"""What each installed game offers."""

from functools import cache
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, viewsets
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.core.filtering import refuse_unknown_filters
from bt_studio.trees.serializers import TreeField, TreeTextField
from evolution.methods import DEFAULT_METHOD, METHODS
from simulation.errors import GameError
from simulation.games import game_class, game_names, load_game
from simulation.schema import Json


class OpponentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    help = serializers.CharField()


class NodeKindSerializer(OpponentSerializer):
    category = serializers.CharField()


class BuiltInTreeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    tree = TreeField()
    text = TreeTextField(source="tree")


class MethodSerializer(OpponentSerializer):
    title = serializers.CharField()
    settings_schema = serializers.DictField(help_text="A JSON Schema.")


class GameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    has_winner = serializers.BooleanField()
    repeats = serializers.BooleanField(help_text="Whether the same seed always gives the same game and run.")
    settings_schema = serializers.DictField(help_text="A JSON Schema.")
    opponents = OpponentSerializer(many=True)
    default_opponent = serializers.CharField()
    vocabulary = NodeKindSerializer(many=True)
    trees = BuiltInTreeSerializer(many=True)
    baseline = serializers.CharField(help_text="The built-in tree that results are shown beside.")
    methods = MethodSerializer(many=True)
    default_method = serializers.CharField()
    default_method_settings = serializers.JSONField(help_text="In this game, these replace its defaults.")


@cache
def _describe(name: str) -> Json:
    game = load_game(name)
    methods = [
        {
            "name": key,
            "title": each.title,
            "help": each.help,
            "settings_schema": each.Settings.model_json_schema(),
        }
        for key, each in METHODS.items()
    ]
    description = {
        "name": game.name,
        "title": game.title,
        "has_winner": game.has_winner,
        "repeats": game.repeats(),
        "settings_schema": game.Settings.model_json_schema(),
        "opponents": [{"name": key, "help": text} for key, text in game.opponents.items()],
        "default_opponent": game.default_opponent,
        "vocabulary": game.vocabulary.describe(),
        "trees": [{"name": key, "tree": tree} for key, tree in game.built_in_trees().items()],
        "baseline": game.baseline,
        "methods": methods,
        "default_method": DEFAULT_METHOD,
        "default_method_settings": game.studio_defaults,
    }
    return GameSerializer(description).data


class GamesViewSet(viewsets.ViewSet):
    """The installed games, with their opponents, nodes, built-in trees, methods and settings."""

    serializer_class = GameSerializer
    lookup_field = "name"
    lookup_value_regex = ".+"  # An environment's id may hold a slash or a dot.

    def list(self, request: Request) -> Response:
        refuse_unknown_filters(request)
        return Response([_describe(name) for name in game_names()])

    @extend_schema(parameters=[OpenApiParameter("name", str, OpenApiParameter.PATH)])
    def retrieve(self, request: Request, name: str) -> Response:
        try:
            return Response(_describe(game_class(name).name))
        except GameError as error:
            raise NotFound(error.cause) from None


router = SimpleRouter()
router.register("games", GamesViewSet, basename="game")
