from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from bt_studio.maps.models import MapSet
from bt_studio.play.models import LiveGame
from bt_studio.play.saving import may_play
from bt_studio.projects.access import can_write, current_project, get_visible
from bt_studio.projects.models import Project
from bt_studio.recordings.showing import Asked, Number
from bt_studio.recordings.watch_form import opponent_options
from bt_studio.recordings.watching import project_for
from bt_studio.trees.versions import versions_in
from simulation.errors import InputError
from simulation.game import Game
from simulation.games import game_class, game_names, load_game

_PAGE_SIZE = 20


class _Challenge(Asked):
    tree_version: Number | None = None


class _MapOption(NamedTuple):
    label: str
    map_set: int | str
    name: str


class _Choices(NamedTuple):
    game: Game
    goal: str
    opponents: list[tuple[object, str, str]]
    """The value, label and help of each."""
    maps: list[_MapOption]


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    if current_project(request.user) is None:
        return render(request, "play/lobby.html", {"error": "Join or create a project to play in it."})
    query = request.GET.dict()
    try:
        project = project_for(request.user, query)
    except InputError as error:
        return render(request, "play/lobby.html", {"error": error}, status=400)
    own = LiveGame.unbinned().filter(player=request.user.pk, project=project)
    games = own.select_related("recording").defer("packed", "recording__packed")
    challenged = versions_in(project).filter(pk=_Challenge.from_query(query).tree_version or 0).first()
    context = {
        "project": project,
        "can_write": can_write(request.user, project),
        "choices": [
            _choices(project, load_game(name), controls.goal)
            for name in game_names()
            if (controls := game_class(name).Controls)
        ],
        "challenged": challenged,
        "challenged_in": challenged and _game_against(query.get("game") or challenged.named_tree.game),
        "page": Paginator(games, _PAGE_SIZE).get_page(query.get("page")),
    }
    return render(request, "play/lobby.html", context)


@require_safe
def game_page(request: HttpRequest, pk: int) -> HttpResponse:
    rows = LiveGame.unbinned().select_related("recording", "player").defer("packed", "recording__packed")
    game = get_visible(rows, request.user, pk)
    controls = game_class(game.recording.game).Controls if game.recording.game in game_names() else None
    context = {"game": game, "recording": game.recording}
    if not (controls and may_play(request.user, game)):
        return render(request, "play/not_yours.html", context)
    about = {"goal": controls.goal, "side_name": controls.side_names[game.side - 1]}
    return render(request, "play/game.html", context | about)


def _game_against(name: str) -> str:
    """The one that a person plays to face a tree of this game."""
    kind = game_class(name).opposing_kind() if name in game_names() else None
    return kind.name if kind else name


def _choices(project: Project, game: Game, goal: str) -> _Choices:
    sets = MapSet.objects.filter(project=project, game=game.name)
    if game.map_choices() < len(game.maps):  # It goes through a whole set.
        maps = [_MapOption("Built-in", "", ""), *(_MapOption(each.name, each.pk, "") for each in sets)]
    else:
        maps = [_MapOption(each.name.removesuffix(".txt"), "", each.name) for each in game.maps]
        maps += [
            _MapOption(f"{each.name}: {one.name}", each.pk, one.name) for each in sets for one in each.maps
        ]
    options = opponent_options(project.pk, game)
    opponents = [(value, label, game.opponents.get(str(value), "")) for value, label in options]
    return _Choices(game, goal, opponents, maps)
