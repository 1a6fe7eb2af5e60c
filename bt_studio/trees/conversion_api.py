from base64 import b64encode
from typing import Any

from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from bt_studio.projects.rest import StrictViewSet
from simulation.errors import InputError
from simulation.formats.trees import form_named, forms_for, read_any_tree
from simulation.games import load_game
from simulation.trees import Tree, Vocabulary
from simulation.trees.interop import export, export_zip


class ConversionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(trim_whitespace=False, help_text="Text, JSON or BehaviorTree.CPP XML.")
    to = serializers.CharField(help_text=f"{', '.join(forms_for(None))}, or a form of the game's own.")
    game = serializers.CharField(default=None, allow_null=True, allow_blank=True)
    name = serializers.CharField(default="", allow_blank=True, max_length=100, help_text="For the file.")


class ConvertedSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    zip = serializers.CharField(
        allow_null=True, help_text="For a form of several files: the zip, in base 64."
    )
    filename = serializers.CharField()
    media_type = serializers.CharField()
    cannot_run = serializers.CharField(allow_null=True, help_text="Why the given game cannot run the tree.")


class ConvertViewSet(StrictViewSet[Any]):
    """Writes a tree in another form. Nothing is stored."""

    @extend_schema(request=ConversionSerializer, responses={200: ConvertedSerializer})
    def create(self, request: Request) -> Response:
        asked = self.read(ConversionSerializer)
        game = load_game(asked["game"]) if asked["game"] else None
        form, vocabulary = form_named(asked["to"], game, field="to"), game.vocabulary if game else None
        tree = read_any_tree(asked["text"].removeprefix("\ufeff"), vocabulary)
        stem = slugify(asked["name"]).replace("-", "_") or "tree"
        converted = {
            "text": export(tree, form.name, vocabulary, forms_for(game)),
            "zip": form.files and b64encode(export_zip(tree, form, vocabulary)).decode(),
            "filename": form.file_name(stem),
            "media_type": form.media_type,
            "cannot_run": vocabulary and _objection(vocabulary, tree),
        }
        return Response(ConvertedSerializer(converted).data)


def _objection(vocabulary: Vocabulary, tree: Tree) -> str | None:
    try:
        vocabulary.check(tree)
    except InputError as error:
        return str(error)
    return None


router = SimpleRouter()
router.register("convert", ConvertViewSet, basename="convert")
