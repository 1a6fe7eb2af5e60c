"""The library and the editor."""

from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.maps.models import MapSet
from bt_studio.projects.access import can_write, can_write_here, get_visible, listed
from bt_studio.projects.pointing import points_to_bin
from bt_studio.trees.drafts import read_draft, vocabulary_of
from bt_studio.trees.drafts_api import DraftSerializer
from bt_studio.trees.models import NamedTree, TreeVersion
from bt_studio.trees.serializers import VersionSerializer
from bt_studio.trees.services import usual_opponent
from simulation.formats.trees import forms_for
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.schema import Json
from simulation.trees import Node, Tree, to_text

TREES_PER_PAGE = 50


@require_safe
def tree_list(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("q", "").replace("\0", "").strip()[:200]
    games = [game_class(name) for name in game_names()]
    titles = {game.name: game.title for game in games}
    page = Paginator(_library(request, search), TREES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "search": search,
        "page": page,
        "rows": [(tree, titles.get(tree.game, tree.game)) for tree in page],
        "games": [
            {"name": game.name, "title": game.title, "built_in": _built_in(game, search)} for game in games
        ],
        "writable": can_write_here(request.user),
    }
    return render(request, "trees/list.html", context)


@require_safe
def new_tree(request: HttpRequest) -> HttpResponse:
    """The editor on a tree that is not in the library yet: a new one, or a copy of a built-in one."""
    name, copy = request.GET.get("game", game_names()[0]), request.GET.get("copy", "")
    if name not in game_names() or (copy and copy not in game_class(name).built_in_trees()):
        raise Http404
    first_action = Node(vocabulary_of(name).actions[0].name)
    tree = game_class(name).built_in_trees()[copy] if copy else Tree(Node("selector", (first_action,)))
    data: Json = {"id": None, "copy": copy, "versions": [], "storage_key": f"{name}/{copy}"}
    context = {"title": copy or "New tree", "can_write": can_write_here(request.user)}
    return _editor(request, name, to_text(tree), data, context, listed(MapSet.objects.all(), request.user))


@require_safe
@points_to_bin(NamedTree)
def tree_detail(request: HttpRequest, pk: int) -> HttpResponse:
    named = get_visible(NamedTree.objects.all(), request.user, pk)
    versions = list(named.versions.select_related("created_by").defer("text"))
    data = {
        "id": named.pk,
        "copy": "",
        "versions": VersionSerializer(versions, many=True).data,
        "storage_key": f"{named.pk}/{named.created_at.isoformat()}",
    }
    context: dict[str, Any] = {
        "title": named.name,
        "named": named,
        "can_write": can_write(request.user, named.project_id),
    }
    context["own_settings"] = urlencode(versions[-1].own_settings)
    context["source_run"] = named.project.runs.light().filter(pk=versions[-1].run_id or 0).first()
    map_sets = MapSet.objects.filter(project=named.project_id)
    return _editor(request, named.game, versions[-1].text, data, context, map_sets)


def _editor(
    request: HttpRequest,
    name: str,
    text: str,
    data: Json,
    context: dict[str, Any],
    map_sets: QuerySet[MapSet],
) -> HttpResponse:
    game = game_class(name) if name else None
    vocabulary = vocabulary_of(name)
    page_data = data | {
        "name": context["title"],
        "game": name,
        "storage_key": f"draft/{request.user.pk}/{data['storage_key']}",
        "draft": DraftSerializer(read_draft(text, name)).data,
        "vocabulary": vocabulary.describe(),
        "keys": [key.describe() for key in vocabulary.keys],
        "built_in": {key: to_text(tree) for key, tree in game.built_in_trees().items()} if game else {},
        "baseline": game.baseline if game else "",
    }
    shared = {
        "page_data": page_data,
        "tunable": any(line.startswith("parameter(") for line in text.splitlines()),
        "game": game and _facts(game, source.opponent if (source := context.get("source_run")) else None),
        "games": {each: game_class(each).title for each in game_names()},
        "map_sets": map_sets.filter(game=name).defer("files"),
        "forms": forms_for(game).values(),
    }
    return render(request, "trees/editor.html", context | shared)


def _facts(game: type[Game], runs_opponent: str | None) -> Json:
    """As plain values, because a template would call the class."""
    return {
        "title": game.title,
        "has_weakness": game.is_duel,
        "opponents": {
            name: game.opponents.get(name, "") for name in [*game.opponents, *game.opposing_trees()]
        },
        "opponent": usual_opponent(game, runs_opponent),
    }


def _library(request: HttpRequest, search: str) -> QuerySet[Any]:
    """The user's trees, last saved first. A search looks in names, notes and the text of every version."""
    versions = TreeVersion.objects.filter(named_tree=OuterRef("pk"))
    latest = versions.order_by("-number")[:1]
    trees = listed(NamedTree.objects.all(), request.user)
    if search:
        mentions = versions.filter(Q(note__icontains=search) | Q(text__icontains=search))
        trees = trees.filter(Q(name__icontains=search) | Exists(mentions))
    return trees.annotate(
        version_count=Count("versions"),
        saved_at=Max("versions__created_at"),
        size=Subquery(latest.values("size")),
        note=Subquery(latest.values("note")),
    ).order_by("-saved_at", "-pk")


def _built_in(game: type[Game], search: str) -> list[Json]:
    return [
        {"name": name, "size": tree.size, "about": " ".join(tree.tops()[0].comments)}
        for name, tree in game.built_in_trees().items()
        if search.casefold() in f"{name}\n{to_text(tree)}".casefold()
    ]
