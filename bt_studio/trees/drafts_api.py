"""Checking and trying trees without saving them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from bt_studio.maps.models import MapSet
from bt_studio.projects.access import visible
from bt_studio.projects.rest import ProjectViewSet
from bt_studio.trees.drafts import Draft, read_draft
from bt_studio.trees.serializers import (
    GameField,
    MainFileSerializer,
    ProblemSerializer,
    ScoresSerializer,
    TreeField,
    TreeFilesSerializer,
    TreeSourceField,
)
from bt_studio.trees.services import bundle_of
from bt_studio.trees.trials import TryOut, run_trial
from simulation.chance import MAX_SEED
from simulation.errors import InputError
from simulation.files import MapFile
from simulation.trees.interop.btcpp_project import Projects


class CheckSerializer(serializers.Serializer[Any]):
    text = TreeSourceField()
    game = GameField(allow_blank=True, default="")


class DraftSerializer(serializers.Serializer[Draft]):
    text = serializers.CharField(help_text="The text given, or the text form of JSON or XML.")
    tree = TreeField(allow_null=True, help_text="Null if the text cannot be read.")
    problem = ProblemSerializer(allow_null=True, help_text="Why it cannot be read or run.")
    nodes = serializers.ListField(child=serializers.DictField(), help_text="Each one's line and arguments.")
    foreign_kinds = serializers.ListField(child=serializers.DictField(), help_text="Nodes of no game.")


class NewTrialSerializer(serializers.Serializer[Any]):
    game = GameField()
    tree = TreeField()
    beside = TreeField(help_text="The tree to compare it with.")
    opponent = serializers.CharField(allow_null=True, default=None)
    map_set = serializers.IntegerField(allow_null=True, default=None, help_text="Default: the built-in maps.")
    settings = serializers.DictField(default=dict, help_text="The game's.")
    seed = serializers.IntegerField(min_value=0, max_value=MAX_SEED, default=0)


class TrialSerializer(serializers.Serializer[TryOut]):
    tree = ScoresSerializer()
    beside = ScoresSerializer()
    difference = serializers.FloatField(help_text="The mean of `tree`'s score less `beside`'s.")
    interval = serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="95%. Null if too few games were played."
    )
    differing_games = serializers.IntegerField()
    distinct = serializers.IntegerField(help_text="The games played, with repeats counted once.")
    repeats = serializers.IntegerField(help_text="The rest, in which a new seed made no difference.")
    shortened_to = serializers.IntegerField(allow_null=True, help_text="A tick limit set for a huge tree.")


class DraftsViewSet(ProjectViewSet[Any]):
    """Nothing here is stored, so viewers may use it too."""

    @extend_schema(request=CheckSerializer, responses=DraftSerializer)
    @action(detail=False, methods=["post"])
    def check(self, request: Request) -> Response:
        """Read a tree in any form, and say why it cannot run, if it cannot."""
        return Response(DraftSerializer(read_draft(**self.read(CheckSerializer))).data)

    @extend_schema(request=TreeFilesSerializer, responses=MainFileSerializer(many=True), filters=False)
    @action(
        detail=False,
        methods=["post"],
        url_path="main-files",
        parser_classes=[MultiPartParser],
        pagination_class=None,
    )
    def main_files(self, request: Request) -> Response:
        """Sort BehaviorTree.CPP files into projects, each of which can then be imported."""
        mains = Projects(bundle_of(**self.read(TreeFilesSerializer))).main_files()
        return Response([{"main": main, "files": files} for main, files in mains.items()])

    @extend_schema(request=NewTrialSerializer, responses=TrialSerializer)
    @action(detail=False, methods=["post"], url_path="try", url_name="try")
    def try_out(self, request: Request) -> Response:
        """Score two trees on the same games: up to 1,000, or as many as fit in about 1.5 s."""
        given = self.read(NewTrialSerializer)
        maps = self._maps(given.pop("map_set"), given["game"])
        return Response(TrialSerializer(run_trial(**given, maps=maps)).data)

    def _maps(self, pk: int | None, game: str) -> list[MapFile]:
        if pk is None:
            return []
        if map_set := visible(MapSet.objects.filter(pk=pk, game=game), self.user).first():
            return list(map_set.maps)
        raise InputError(f"you have no map set {pk} for this game", field="map_set")
