from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from bt_studio.projects.rest import ProjectField
from bt_studio.trees.models import NamedTree, TreeVersion
from simulation.errors import InputError
from simulation.schema import Json
from simulation.trees import Tree, from_json, parse_text, read_tree, to_json, to_text


@extend_schema_field({"oneOf": [{"type": "object"}, {"type": "string"}]})
class TreeField(serializers.Field[Tree, Any, Json, Any]):
    """A tree: written in its JSON form, and read from that or from its text."""

    def to_representation(self, value: Tree) -> Json:
        return to_json(value)

    def to_internal_value(self, data: Any) -> Tree:
        try:
            return read_tree(data) if isinstance(data, str) else from_json(data)
        except InputError as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field(str)
class TreeTextField(serializers.ReadOnlyField):
    def to_representation(self, value: Tree) -> str:
        return to_text(value)


class VersionSerializer(serializers.ModelSerializer[TreeVersion]):
    created_by: Any = serializers.StringRelatedField(allow_null=True)

    class Meta:
        model = TreeVersion
        fields = ["number", "note", "size", "created_by", "created_at"]


class VersionDetailSerializer(VersionSerializer):
    tree = serializers.SerializerMethodField()

    class Meta(VersionSerializer.Meta):
        fields = [*VersionSerializer.Meta.fields, "text", "tree"]

    def get_tree(self, version: TreeVersion) -> dict[str, Any]:
        return dict(to_json(parse_text(version.text)))


class NewVersionSerializer(serializers.Serializer[TreeVersion]):
    tree = TreeField()
    note = serializers.CharField(max_length=2_000, allow_blank=True, default="")


class NewTreeSerializer(NewVersionSerializer):
    project = ProjectField()
    game = serializers.CharField()
    name = serializers.CharField(max_length=100)


class NamedTreeSerializer(serializers.ModelSerializer[NamedTree]):
    version_count = serializers.IntegerField()

    class Meta:
        model = NamedTree
        fields = ["id", "project", "game", "name", "version_count", "created_at"]


class NamedTreeDetailSerializer(NamedTreeSerializer):
    latest = VersionDetailSerializer(source="versions.last")

    class Meta(NamedTreeSerializer.Meta):
        fields = [*NamedTreeSerializer.Meta.fields, "latest"]
