from collections.abc import Iterator
from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.arena.games import WORDS, Games, Selection
from bt_studio.arena.models import Arena
from bt_studio.cluster.models import Worker
from bt_studio.maps.models import MapSet
from bt_studio.projects.access import can_write, can_write_here, default_project, get_visible, listed
from bt_studio.projects.models import Project
from bt_studio.projects.pointing import points_to_bin
from bt_studio.trees.models import TreeVersion
from bt_studio.trees.versions import versions_in
from evolution.arena.spec import MAX_GAMES, MAX_PLAYERS, USUAL_STARTS
from simulation.errors import InputError
from simulation.game import Game
from simulation.games import game_class, game_names
from simulation.schema import Json

_PAGE_SIZE = 50


@require_safe
def arena_list(request: HttpRequest) -> HttpResponse:
    arenas = listed(Arena.objects.brief(), request.user)
    page = Paginator(arenas, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "arena/list.html", {"page": page, "can_start": can_write_here(request.user)})


@require_safe
def new_arena(request: HttpRequest) -> HttpResponse:
    duels = [game for game in map(game_class, game_names()) if game.is_duel]
    game = next((each for each in duels if each.name == request.GET.get("game")), duels[0])
    project = default_project(request.user)
    context = {
        "duels": [(each.name, each.title) for each in duels],
        "game": game.name,
        "project": project,
        "library": _library(project, game),
        "built_in": _built_in(game),
        "map_sets": MapSet.objects.filter(project=project, game=game.name),
        "built_in_maps": len(game.built_in_maps()),
        "limits": {"players": MAX_PLAYERS, "games": MAX_GAMES, "starts": USUAL_STARTS},
    }
    return render(request, "arena/new.html", context)


@require_safe
@points_to_bin(Arena)
def arena_detail(request: HttpRequest, pk: int) -> HttpResponse:
    arena = get_visible(Arena.objects.defer("results"), request.user, pk)
    spec = arena.read_spec()
    defaults = game_class(arena.game).Settings().model_dump(mode="json")
    context = {
        "arena": arena,
        "spec": spec,
        "changed": {name: value for name, value in spec.settings.items() if value != defaults.get(name)},
        "matrix": _matrix(arena.ranking),
        "has_repeats": any(row["total"]["distinct"] < row["total"]["games"] for row in arena.ranking),
        "no_worker": arena.status == "playing" and not Worker.count_alive(),
        "can_write": can_write(request.user, arena.project_id),
    }
    return render(request, "arena/detail.html", context)


@require_safe
def game_list(request: HttpRequest, pk: int) -> HttpResponse:
    arena = get_visible(Arena.objects.all(), request.user, pk)
    games = Games(arena)
    try:
        asked = Selection.from_query(request.GET.dict())
        page = Paginator(games.numbers(asked), _PAGE_SIZE).get_page(request.GET.get("page"))
    except InputError as error:
        return render(request, "arena/games.html", {"arena": arena, "error": error}, status=400)
    context = {
        "arena": arena,
        "asked": asked,
        "player": asked.player and arena.players[asked.player - 1],
        "opponent": asked.opponent and arena.players[asked.opponent - 1],
        "tally": _tally(arena, asked),
        "results": zip(WORDS.values(), ("Wins", "Draws", "Losses"), strict=True),
        "page": page,
        "games": [games.listed(number, asked.player) for number in page],
    }
    return render(request, "arena/games.html", context)


@require_safe
def game_replay(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    arena = get_visible(Arena.objects.all(), request.user, pk)
    context = {
        "arena": arena,
        "listed": Games(arena).listed(number),
        "socket": f"/ws/arena/{pk}/?game={number}",
        "link": request.path,
        "can_write": can_write(request.user, arena.project_id),
    }
    return render(request, "arena/game.html", context)


def _library(project: Project, game: type[Game]) -> list[list[TreeVersion]]:
    """Each tree's versions, the latest first."""
    versions = versions_in(project).filter(named_tree__game=game.name).defer("text")
    ordered = versions.order_by("named_tree__name", "-number")
    return [list(group) for _, group in groupby(ordered, key=lambda each: each.named_tree_id)]


def _built_in(game: type[Game]) -> list[tuple[str, str]]:
    trees = {name: f"A built-in tree of {tree.size} nodes." for name, tree in game.built_in_trees().items()}
    return list((trees | dict(game.opponents)).items())


def _matrix(ranking: list[Json]) -> Iterator[tuple[Json, list[tuple[Json, Json, str]]]]:
    """Each row, with each cell's opponent, tally and verdict."""
    for place, row in enumerate(ranking):
        cells = zip(ranking, row["against"], strict=True)
        yield row, [(other, tally, _verdict(tally, other["against"][place])) for other, tally in cells]


def _verdict(mine: Json, theirs: Json) -> str:
    if not mine or mine["wins"] == theirs["wins"]:
        return ""
    is_clear = max(mine["interval"][0], theirs["interval"][0]) > 1 / 2
    return ("ahead" if mine["wins"] > theirs["wins"] else "behind") + (" clearly" if is_clear else "")


def _tally(arena: Arena, asked: Selection) -> Json:
    """That of the ranking or the matrix which the selection lists the games of, if any."""
    places = {row["player"]: place for place, row in enumerate(arena.ranking)}
    if asked.player not in places:
        return None
    row = arena.ranking[places[asked.player]]
    return row["against"][places[asked.opponent]] if asked.opponent else row["total"]
