"""How often each node of a tree runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.cluster.computations import computed
from bt_studio.core.kernels import warm_up
from bt_studio.core.schema import OneObjectSchema
from bt_studio.projects.access import Visitor, get_visible
from bt_studio.recordings.models import Recording
from bt_studio.recordings.serializers import TreeChoiceSerializer
from bt_studio.recordings.showing import Query
from bt_studio.recordings.tasks import draw_heat_map, heat_of
from bt_studio.recordings.watching import choose
from simulation.errors import InputError
from simulation.game import Game, Opponent
from simulation.games import load_game
from simulation.trees import Tree, to_text

MAX_GAMES = 1_000
SECONDS = 3.0
SECONDS_HERE = 0.5
"""Most take less, and so need not wait for a worker."""
_ORIGINS = ("recording", "run", "tree_version", "tree")


class HeatOptionsSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField(
        required=False, min_value=1, max_value=2, help_text="Whose tree, where both sides have one."
    )
    games = serializers.IntegerField(
        default=100, min_value=1, max_value=MAX_GAMES, help_text="They have the seeds from 1 on."
    )


class HeatQuerySerializer(TreeChoiceSerializer, HeatOptionsSerializer):
    recording = serializers.IntegerField(
        required=False, min_value=1, max_value=2**53, help_text="For a tree that played in it."
    )


class HeatSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="Fewer than were asked for, if time ran out.")
    ticks = serializers.IntegerField()
    counts = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="For each node: how often it ended in success, in failure and running.",
    )
    unreachable = serializers.ListField(child=serializers.IntegerField(), help_text="Can never run.")
    unused = serializers.ListField(child=serializers.IntegerField(), help_text="Did not in these games.")


class HeatViewSet(viewsets.GenericViewSet[Any]):
    schema = OneObjectSchema()
    pagination_class = None
    filter_backends = ()

    @extend_schema(parameters=[HeatQuerySerializer], responses=HeatSerializer)
    def list(self, request: Request) -> Response:
        """Play a tree for up to three seconds, and count how each of its nodes ended."""
        query = HeatQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        if sum(name in asked for name in _ORIGINS) != 1:
            raise InputError(f"give one of {', '.join(_ORIGINS)}")
        project_id, game, sides = (_recorded if "recording" in asked else _chosen)(request.user, asked)
        return heat_response(request.user, project_id, game, sides, asked)


def heat_response(
    user: Visitor, project_id: int, game: Game, sides: Sequence[Opponent], asked: Mapping[str, Any]
) -> Response:
    player = asked.get("player") or asked.get("side") or (1 if isinstance(sides[0], Tree) else 2)
    tree, opponent = sides if player == 1 else reversed(sides)
    if not isinstance(tree, Tree):
        raise InputError("has no tree in this game", field="player")
    game = game.seated(player)
    warm_up(game.name)
    heat = heat_of(game, tree, opponent, asked["games"], SECONDS_HERE)
    if heat["games"] < asked["games"]:
        heat = computed(
            draw_heat_map,
            user,
            project_id,
            game.name,
            settings=game.settings.model_dump(mode="json"),
            maps=[each.model_dump() for each in game.maps],
            trees=[to_text(each) for each in (tree, opponent) if isinstance(each, Tree)],
            bot=opponent if isinstance(opponent, str) else "",
            games=asked["games"],
            seconds=SECONDS,
        )
    return Response(HeatSerializer(heat).data)


def _chosen(user: Visitor, asked: Query) -> tuple[int, Game, list[Opponent]]:
    showing = choose(user, asked)
    # A game's bots may be trees themselves.
    text = showing.game.bot_player(showing.opponent).tree if isinstance(showing.opponent, str) else None
    sides = [showing.tree, showing.game.opposing.read_tree(text) if text else showing.opponent]
    return showing.project_id, showing.game, sides if showing.start.side == 1 else sides[::-1]


def _recorded(user: Visitor, asked: Query) -> tuple[int, Game, list[Opponent]]:
    """The game's default opponent stands in for a player who is neither a tree nor one of its bots."""
    recording = get_visible(Recording.objects.all(), user, str(asked["recording"]))
    document = recording.document()
    game = load_game(document.game, document.settings, document.maps)
    facing = zip(document.players, (game.opposing, game), strict=True)
    bots = [each.name if each.name in other.opponents else other.default_opponent for each, other in facing]
    return (
        recording.project_id,
        game,
        [
            game.seated(player).read_tree(each.tree) if each.tree else bot
            for player, each, bot in zip((1, 2), document.players, bots, strict=True)
        ],
    )
