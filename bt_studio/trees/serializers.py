from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from bt_studio.core.filtering import read_filters
from bt_studio.projects.rest import ProjectField
from bt_studio.trees.drafts import problem_of
from bt_studio.trees.models import NamedTree, TreeVersion
from simulation.errors import InputError
from simulation.formats.trees import read_any_tree
from simulation.games import game_class
from simulation.schema import Json
from simulation.trees import Tree, from_json, parse_text, to_json, to_text


class TreeSourceField(serializers.CharField):
    """A tree's text, JSON or XML, exactly as it was sent."""

    def __init__(self) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False)


@extend_schema_field({"oneOf": [{"type": "object"}, {"type": "string"}]})
class TreeField(serializers.Field[Tree, Any, Json, Any]):
    """A tree: written in its JSON form, and read from that or from its text."""

    def to_representation(self, value: Tree) -> Json:
        return to_json(value)

    def to_internal_value(self, data: Any) -> Tree:
        if isinstance(data, str):
            TreeSourceField().run_validation(data)
        try:
            return read_any_tree(data) if isinstance(data, str) else from_json(data)
        except InputError as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field(str)
class TreeTextField(serializers.ReadOnlyField):
    def to_representation(self, value: Tree) -> str:
        return to_text(value)


class GameField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return game_class(super().to_internal_value(data)).name


class ProblemSerializer(serializers.Serializer[InputError]):
    cause = serializers.CharField()
    line = serializers.IntegerField(help_text="0 if it has no place.")
    column = serializers.IntegerField()


class VersionSerializer(serializers.ModelSerializer[TreeVersion]):
    created_by: Any = serializers.StringRelatedField(allow_null=True)
    settings = serializers.DictField(source="played_under", help_text="The game's, to play it under.")
    settings_text = serializers.CharField(help_text="Those that are not the defaults, in words.")

    class Meta:
        model = TreeVersion
        fields = [
            "id",
            "number",
            "note",
            "size",
            "created_by",
            "created_at",
            "run",
            "settings",
            "settings_text",
        ]


class VersionDetailSerializer(VersionSerializer):
    tree = serializers.SerializerMethodField()
    problem = serializers.SerializerMethodField(help_text="Why it cannot run, if it cannot.")

    class Meta(VersionSerializer.Meta):
        fields = [*VersionSerializer.Meta.fields, "text", "tree", "problem"]

    def get_tree(self, version: TreeVersion) -> dict[str, Any]:
        return dict(to_json(parse_text(version.text)))

    @extend_schema_field(ProblemSerializer(allow_null=True))
    def get_problem(self, version: TreeVersion) -> Json:
        problem = problem_of(parse_text(version.text), version.named_tree.game)
        return ProblemSerializer(problem).data if problem else None


class SavedVersionSerializer(VersionDetailSerializer):
    missed = serializers.SerializerMethodField(help_text="The versions saved since `base`, before this one.")

    class Meta(VersionDetailSerializer.Meta):
        fields = [*VersionDetailSerializer.Meta.fields, "missed"]

    @extend_schema_field(VersionSerializer(many=True))
    def get_missed(self, version: TreeVersion) -> Json:
        base = self.context["base"] or version.number
        missed = version.named_tree.versions.filter(number__gt=base, number__lt=version.number)
        return VersionSerializer(missed.select_related("created_by"), many=True).data


class _ContentSerializer(serializers.Serializer[Any]):
    tree = TreeField()
    note = serializers.CharField(max_length=2_000, allow_blank=True, default="")
    run = serializers.IntegerField(
        min_value=1,
        max_value=2**53,
        allow_null=True,
        default=None,
        help_text="That it comes from, whose game settings it keeps.",
    )
    settings = serializers.DictField(
        allow_null=True, default=None, help_text="The game's, in place of those that it would keep."
    )


class NewVersionSerializer(_ContentSerializer):
    base = serializers.IntegerField(
        min_value=1, max_value=10**9, allow_null=True, default=None, help_text="The latest version you saw."
    )
    edited = serializers.IntegerField(
        min_value=1,
        max_value=10**9,
        allow_null=True,
        default=None,
        help_text="Without `run`, the version whose run and settings it keeps. Default: the latest.",
    )


class NewTreeSerializer(_ContentSerializer):
    project = ProjectField()
    game = GameField(allow_blank=True, help_text="Empty for no game.")
    name = serializers.CharField(max_length=100)


class TreeChangeSerializer(serializers.Serializer[NamedTree]):
    name = serializers.CharField(max_length=100, required=False)
    game = GameField(allow_blank=True, required=False)


class TreeFilesSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        help_text="Text, JSON or BehaviorTree.CPP XML. For a project, each of its files, or a zip.",
    )
    path = serializers.ListField(
        child=serializers.CharField(max_length=1_000),
        default=list,
        help_text="One for each file, if they are in folders. Default: their names.",
    )


class MainFileSerializer(serializers.Serializer[Any]):
    main = serializers.CharField()
    files = serializers.ListField(child=serializers.CharField(), help_text="Itself, and what it includes.")


class TreeImportSerializer(TreeFilesSerializer):
    project = ProjectField()
    main = serializers.CharField(
        default=None,
        max_length=1_000,
        help_text="Default: the one file that no other includes.",
    )
    game = GameField(
        allow_null=True, default=None, help_text="Default: the game that has its leaves, if any."
    )


class NamedTreeSerializer(serializers.ModelSerializer[NamedTree]):
    version_count = serializers.IntegerField()

    class Meta:
        model = NamedTree
        fields = ["id", "project", "game", "name", "version_count", "created_at"]


class NamedTreeDetailSerializer(NamedTreeSerializer):
    latest = VersionDetailSerializer(source="versions.last")

    class Meta(NamedTreeSerializer.Meta):
        fields = [*NamedTreeSerializer.Meta.fields, "latest"]


class NumberRangeSerializer(serializers.Serializer[Any]):
    """Narrows a list whose rows are numbered from 1."""

    first = serializers.IntegerField(min_value=1, max_value=10**9, default=1, help_text="The first to list.")
    last = serializers.IntegerField(
        min_value=1, max_value=10**9, default=10**9, help_text="The last to list."
    )

    @classmethod
    def read(cls, request: Request) -> tuple[int, int]:
        given = read_filters(request, cls)
        return given["first"], given["last"]


class DiffQuerySerializer(serializers.Serializer[Any]):
    old = serializers.IntegerField(required=False, help_text="Default: the version before `new`.")
    new = serializers.IntegerField(required=False, help_text="Default: the latest version.")


class DiffLineSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField(["same", "removed", "added"])
    old = serializers.IntegerField(allow_null=True, help_text="Its line number in the old version.")
    new = serializers.IntegerField(allow_null=True)
    text = serializers.CharField()


class DiffSerializer(serializers.Serializer[Any]):
    old = serializers.IntegerField()
    new = serializers.IntegerField()
    lines = DiffLineSerializer(many=True)


class ScoresSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField()
    mean = serializers.FloatField()
    sd = serializers.FloatField()
    ticks = serializers.IntegerField()
    wins = serializers.IntegerField(allow_null=True)
